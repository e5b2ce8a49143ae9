package weft.report;

import static weft.faults.Logs.LEAF0;
import static weft.faults.Logs.LEAF1;
import static weft.faults.Logs.line;
import static weft.faults.Logs.rise;

import java.time.Instant;
import weft.faults.Logs;
import weft.table.RowSink;

/**
 * January 2025 on a small fabric. Each day leaf1's uplink has an error and goes down a minute
 * later, and on the last it goes down three times more. One port's counter is stuck, and another
 * waits.
 */
final class SyntheticLog {
  private static final double START_S =
      (double) Instant.parse("2025-01-01T00:00:00Z").getEpochSecond();
  private static final int DAY_S = 86_400;

  private SyntheticLog() {}

  static void addTo(RowSink sink, String oddName) {
    Logs.fabric().forEach(sink::add);
    for (int day = 0; day < 31; day++) {
      double at = START_S + day * DAY_S + 60 * day * day;
      sink.add(line(at, LEAF1, 5, "link-error"));
      sink.add(line(at + 60, LEAF1, 5, "link-down"));
    }
    for (int hour = 21; hour < 24; hour++) {
      sink.add(line(START_S + 30 * DAY_S + 3600 * hour, LEAF1, 5, "link-down"));
    }
    sink.add(rise(START_S + 7200, LEAF0, 1, "link-recovery", 15, true));
    sink.add(rise(START_S + 7200, LEAF0, 5, "congestion", 123_456_789, false));
    sink.add(line(START_S + 7200, "c0-0c0s0a0", null, "hardware"));
    sink.add(line(START_S + 7200, "c3-1c0s0a0", null, "hardware"));
    sink.add(line(START_S + 7200, oddName, 1, "discard"));
  }
}
