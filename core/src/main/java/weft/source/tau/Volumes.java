package weft.source.tau;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import weft.table.Api;
import weft.table.Direction;

/** Gives the bytes in a thread's user events to the calls that moved them. */
final class Volumes {
  private static final String CONTEXT = " : ";

  /**
   * An event that counts bytes.
   *
   * @param shared takes the bytes if several calls may have moved them
   */
  private record Event(String name, Function shared, Predicate<Function> movers) {}

  private static final List<Event> EVENTS =
      List.of(
          collective("broadcast", "bcast"),
          collective("reduce", "reduce"),
          collective("all-reduce", "allreduce"),
          collective("reduce-scatter", "reduce_scatter(_block)?"),
          collective("scan", "(ex)?scan"),
          collective("gather", "gatherv?"),
          collective("all-gather", "allgatherv?"),
          collective("scatter", "scatterv?"),
          collective("all-to-all", "alltoall[vw]?"),
          mpi("Message size sent to all nodes", "[bsr]?send(recv.*)?|start(all)?"),
          mpi("Message size received from all nodes", "m?recv|sendrecv.*"),
          io("MPI-IO Bytes Read", Api.MPIIO, Direction.READ),
          io("MPI-IO Bytes Written", Api.MPIIO, Direction.WRITE),
          io("Bytes Read", Api.POSIX, Direction.READ),
          io("Bytes Written", Api.POSIX, Direction.WRITE));

  private Volumes() {}

  /**
   * @param functions those of the thread, by the names of their timers
   */
  static Map<Function, Long> of(Map<String, Double> totals, Map<String, Function> functions) {
    Map<Function, Long> bytes = new HashMap<>();
    for (Event event : EVENTS) {
      Double total = totals.get(event.name());
      if (total != null) {
        long rest = Math.round(total) - addContexts(event, totals, functions, bytes);
        List<Function> movers = functions.values().stream().filter(event.movers()).toList();
        if (rest > 0) {
          bytes.merge(movers.size() == 1 ? movers.get(0) : event.shared(), rest, Long::sum);
        }
      }
    }
    return bytes;
  }

  /** "EVENT : a => b" repeats the part of an event that came from b. Gives the sum of those. */
  private static long addContexts(
      Event event,
      Map<String, Double> totals,
      Map<String, Function> functions,
      Map<Function, Long> bytes) {
    String prefix = event.name() + CONTEXT;
    long sum = 0;
    for (Map.Entry<String, Double> total : totals.entrySet()) {
      if (total.getKey().startsWith(prefix)) {
        Function mover = functions.get(Function.leaf(total.getKey().substring(prefix.length())));
        if (mover != null && mover.isCall()) {
          bytes.merge(mover, Math.round(total.getValue()), Long::sum);
          sum += Math.round(total.getValue());
        }
      }
    }
    return sum;
  }

  private static Event collective(String title, String names) {
    return mpi("Message size for " + title, names);
  }

  private static Event mpi(String event, String names) {
    return new Event(
        event,
        new Function(Api.MPI, event, null),
        call -> call.api() == Api.MPI && call.name().matches("(?i)MPI_I?(" + names + ")"));
  }

  private static Event io(String event, Api api, Direction direction) {
    Set<Api> apis = api == Api.POSIX ? Set.of(Api.POSIX, Api.STDIO) : Set.of(api);
    return new Event(
        event,
        new Function(api, direction == Direction.READ ? "read" : "write", null),
        call -> apis.contains(call.api()) && direction.includes(call.name()));
  }
}
