package weft.merge;

import java.util.Arrays;

/**
 * One blocking collective, reduced to each host's last awaited entry and first waiting exit, on the
 * host's own clock. Every such entry precedes every such exit. Reused from one to the next.
 */
final class Meeting {
  static final long NO_ENTRY = Long.MIN_VALUE;
  static final long NO_EXIT = Long.MAX_VALUE;

  private final int[] hosts;
  private final long[] enterNs;
  private final long[] exitNs;
  private final boolean[] present;
  private int size;

  Meeting(int hostCount) {
    hosts = new int[hostCount];
    enterNs = new long[hostCount];
    exitNs = new long[hostCount];
    present = new boolean[hostCount];
    Arrays.fill(enterNs, NO_ENTRY);
    Arrays.fill(exitNs, NO_EXIT);
  }

  void add(int host, long enter, long exit) {
    if (!present[host]) {
      present[host] = true;
      hosts[size++] = host;
    }
    enterNs[host] = Math.max(enterNs[host], enter);
    exitNs[host] = Math.min(exitNs[host], exit);
  }

  void clear() {
    for (int i = 0; i < size; i++) {
      present[hosts[i]] = false;
      enterNs[hosts[i]] = NO_ENTRY;
      exitNs[hosts[i]] = NO_EXIT;
    }
    size = 0;
  }

  int size() {
    return size;
  }

  int host(int index) {
    return hosts[index];
  }

  long enterNs(int host) {
    return enterNs[host];
  }

  long exitNs(int host) {
    return exitNs[host];
  }

  /**
   * Reports the precedences that involve the last entry or the first exit under {@code clocks}.
   * They are linear in number, and if they hold, all do.
   */
  void forEachDecisive(ClockMap[] clocks, Precedences visitor) {
    int last = Evidence.NO_HOST;
    int first = Evidence.NO_HOST;
    long lastNs = Long.MIN_VALUE;
    long firstNs = Long.MAX_VALUE;
    for (int i = 0; i < size; i++) {
      int host = hosts[i];
      long enter = enterNs[host] == NO_ENTRY ? NO_ENTRY : clocks[host].applyAsLong(enterNs[host]);
      long exit = exitNs[host] == NO_EXIT ? NO_EXIT : clocks[host].applyAsLong(exitNs[host]);
      if (enter > lastNs) {
        last = host;
        lastNs = enter;
      }
      if (exit < firstNs) {
        first = host;
        firstNs = exit;
      }
    }
    forEachThrough(last, first, visitor);
  }

  /** Reports that one host's entry precedes all exits, and all entries precede one host's exit. */
  void forEachThrough(int entering, int leaving, Precedences visitor) {
    if (entering == Evidence.NO_HOST || leaving == Evidence.NO_HOST) {
      return;
    }
    for (int i = 0; i < size; i++) {
      int host = hosts[i];
      if (host != entering && exitNs[host] != NO_EXIT) {
        visitor.precedes(entering, enterNs[entering], host, exitNs[host]);
      }
      if (host != leaving && host != entering && enterNs[host] != NO_ENTRY) {
        visitor.precedes(host, enterNs[host], leaving, exitNs[leaving]);
      }
    }
  }
}
