package weft.replay;

import it.unimi.dsi.fastutil.ints.Int2ObjectArrayMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import weft.sim.Controls;
import weft.sim.Task;

/** Moves the ranks' bytes: through the simulator between hosts, and by copying within one. */
final class Transport {
  /** A rank sends to this many peers side by side. Further peers share their queues. */
  private static final int QUEUES = 16;

  /** The queue for a rendezvous's own messages, where they need not wait behind data. */
  private static final int CONTROL = QUEUES;

  /** Ethernet's, IP's, TCP's and MPI's. Short messages load a link mostly with these. */
  private static final int SOCKET_HEADER_BYTES = 88;

  private final class Endpoint {
    final int terminal;
    final Int2ObjectMap<Controls.Sender> queues = new Int2ObjectArrayMap<>();

    /** What goes on once the rank is in a call that makes progress. */
    final List<Runnable> held = new ArrayList<>(0);

    int threadsInside;
    long copyingUntilNs;

    Endpoint(int terminal) {
      this.terminal = terminal;
    }

    Controls.Sender queue(int number) {
      return queues.computeIfAbsent(
          number, first -> stage.simulation().controls().sender(terminal, Task.UNLIMITED));
    }
  }

  private final Stage stage;
  private final Costs costs;
  private final Clock clock;
  private final SplittableRandom random = new SplittableRandom(1);
  private final List<Endpoint> ranks = new ArrayList<>();

  Transport(Stage stage, Costs costs, Clock clock) {
    this.stage = stage;
    this.costs = costs;
    this.clock = clock;
    stage.terminals().forEach(terminal -> ranks.add(new Endpoint(terminal.id())));
  }

  /** A thread of the rank is now in a call that makes progress. */
  void enter(int rank) {
    Endpoint self = ranks.get(rank);
    self.threadsInside++;
    self.held.forEach(action -> clock.after(0, action));
    self.held.clear();
  }

  void leave(int rank) {
    ranks.get(rank).threadsInside--;
  }

  /** Messages to one peer leave one after another. */
  void send(int from, int to, long bytes, Runnable whenDelivered) {
    Endpoint self = ranks.get(from);
    if (stage.spread().apart(from, to)) {
      move(self.queue(queue(from, to)), to, bytes, whenDelivered);
    } else {
      long copyNs = Math.round(bytes * 1e9 / costs.local().bytesPerSecond());
      self.copyingUntilNs = Math.max(self.copyingUntilNs, clock.nowNs()) + copyNs;
      clock.after(self.copyingUntilNs - clock.nowNs() + latencyNs(false), whenDelivered);
    }
  }

  /** Tells the receiver that a long message is ready. */
  void announce(int from, int to, Runnable whenHeard) {
    if (stage.spread().apart(from, to)) {
      int queue = costs.style() == Costs.Style.SOCKETS ? queue(from, to) : CONTROL;
      move(ranks.get(from).queue(queue), to, 0, whenHeard);
    } else {
      clock.after(latencyNs(false), whenHeard);
    }
  }

  /**
   * Moves a message that is announced and whose receive is posted. Between hosts the receiver asks
   * for it; within one it copies the bytes itself.
   */
  void fetch(
      int from, int to, long bytes, Runnable whenBegun, Runnable whenSent, Runnable whenDelivered) {
    Runnable stream =
        () -> {
          stream(from, to, bytes, whenSent, whenDelivered);
          whenBegun.run();
        };
    whenInside(
        to,
        stage.spread().apart(from, to)
            ? () -> announce(to, from, () -> whenInside(from, stream))
            : stream);
  }

  private void stream(int from, int to, long bytes, Runnable whenSent, Runnable whenDelivered) {
    long tail = stage.spread().apart(from, to) ? Math.min(bytes, costs.bufferedBytes()) : 0;
    if (tail == 0) {
      send(
          from,
          to,
          bytes,
          () -> {
            whenSent.run();
            whenDelivered.run();
          });
    } else {
      send(from, to, bytes - tail, whenSent);
      send(from, to, tail, whenDelivered);
    }
  }

  private void whenInside(int rank, Runnable action) {
    if (costs.style() == Costs.Style.BACKGROUND || ranks.get(rank).threadsInside > 0) {
      action.run();
    } else {
      ranks.get(rank).held.add(action);
    }
  }

  private void move(Controls.Sender sender, int to, long bytes, Runnable whenDelivered) {
    int header = costs.style() == Costs.Style.SOCKETS ? SOCKET_HEADER_BYTES : 0;
    long jitterNs = Math.min(stage.jitterNs(), latencyNs(true));
    sender.move(
        ranks.get(to).terminal,
        Math.round((bytes + header) / stage.efficiency()),
        clock.onDelivery(
            latencyNs(true) + random.nextLong(-jitterNs, jitterNs + 1), whenDelivered));
  }

  private int queue(int from, int to) {
    return Math.floorMod(to - from, ranks.size()) % QUEUES;
  }

  private long latencyNs(boolean remote) {
    return Math.round(costs.path(remote).latencyNs());
  }
}
