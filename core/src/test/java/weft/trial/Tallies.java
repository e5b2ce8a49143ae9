package weft.trial;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import weft.fabric.Terminal;

/** What adapters, links and file system clients count, beyond the simulator's ports. */
final class Tallies {
  static final class Adapter {
    long expected;
    long unexpected;
    long refusals;

    /** What the host takes for each byte, beyond the time that the byte takes on the link. */
    double blockedNsPerByte;

    private final Map<Integer, Integer> senders = new HashMap<>();
  }

  /** An adapter refuses, for the moment, the senders beyond so many. */
  private static final int MOST_SENDERS = 10;

  private static final int BYTES_PER_REFUSAL = 65_536;

  /** By channel, the packets that arrived damaged and were sent again. */
  final Map<Integer, Long> damaged = new TreeMap<>();

  /** By host, then by the name of Lustre's counter. Times are in nanoseconds. */
  final Map<String, Map<String, Long>> lustre = new HashMap<>();

  private final Map<Integer, Adapter> adapters = new HashMap<>();

  Adapter of(Terminal terminal) {
    return adapters.computeIfAbsent(terminal.id(), id -> new Adapter());
  }

  void open(Terminal from, Terminal to, long bytes) {
    Map<Integer, Integer> senders = of(to).senders;
    senders.merge(from.id(), 1, Integer::sum);
    if (senders.size() > MOST_SENDERS) {
      of(from).refusals += 1 + bytes / BYTES_PER_REFUSAL;
    }
  }

  void close(Terminal from, Terminal to) {
    of(to).senders.computeIfPresent(from.id(), (id, open) -> open == 1 ? null : open - 1);
  }

  void count(String host, String name, long amount) {
    lustre.computeIfAbsent(host, first -> new HashMap<>()).merge(name, amount, Long::sum);
  }
}
