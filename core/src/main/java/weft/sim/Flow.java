package weft.sim;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weft.fabric.Fabric;

/** Bytes to move between two terminals from a given time on, whatever else is under way. */
public record Flow(int source, int destination, long bytes, long startNs) {
  /**
   * How long each takes, from its start to the delivery of its last byte, in the given order. The
   * flows of one source leave in the order of their starts.
   */
  public static List<Long> completionsNs(Fabric fabric, Settings settings, List<Flow> flows) {
    long[] durationsNs = new long[flows.size()];
    List<Sender> senders = new ArrayList<>();
    fabric.terminals().forEach(terminal -> senders.add(new Sender(flows, durationsNs)));
    IntStream.range(0, flows.size())
        .boxed()
        .sorted(Comparator.comparingLong(index -> flows.get(index).startNs))
        .forEach(index -> senders.get(flows.get(index).source).own.add(index));
    List<Task> tasks =
        IntStream.range(0, senders.size()).mapToObj(id -> new Task(senders.get(id), id)).toList();
    new Simulation(fabric, settings, tasks).run();
    return Arrays.stream(durationsNs).boxed().toList();
  }

  private static final class Sender implements Program {
    private final List<Flow> flows;
    private final long[] durationsNs;

    /** Indexes into the flows, by request. */
    private final List<Integer> own = new ArrayList<>();

    private int posted;

    Sender(List<Flow> flows, long[] durationsNs) {
      this.flows = flows;
      this.durationsNs = durationsNs;
    }

    @Override
    public @Nullable Step next(long nowNs) {
      if (posted == own.size()) {
        return null;
      }
      Flow flow = flows.get(own.get(posted));
      if (flow.startNs > nowNs) {
        return new Step.Compute(flow.startNs - nowNs);
      }
      posted++;
      return new Step.Write(flow.destination, flow.bytes);
    }

    @Override
    public void completed(long request, Transfer transfer) {
      durationsNs[own.get((int) request)] = transfer.durationNs();
    }
  }
}
