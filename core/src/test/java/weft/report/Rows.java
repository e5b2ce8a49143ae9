package weft.report;

import weft.table.CallRow;
import weft.table.EndpointRow;
import weft.table.ProfileRow;

/** Short ways to write the rows of small runs. Times are in milliseconds. */
final class Rows {
  private static final long MS = SyntheticJob.MS;

  private Rows() {}

  static EndpointRow rank(int rank, long endMs) {
    return new EndpointRow(rank, null, rank, "n1", null, null, "app", 0L, endMs * MS, true, null);
  }

  static EndpointRow stopped(int rank, String call) {
    return new EndpointRow(rank, null, rank, "n1", null, null, "app", 0L, MS, false, call);
  }

  static EndpointRow process(int id, String program, long endMs) {
    return new EndpointRow(id, null, null, "n1", null, 77, program, 0L, endMs * MS, true, null);
  }

  static CallRow call(long seq, Long parent, String api, String name, long fromMs, long toMs) {
    return new CallRow(
        0,
        0,
        seq,
        parent,
        null,
        fromMs * MS,
        (toMs - fromMs) * MS,
        1,
        api,
        name,
        null,
        null,
        null,
        null,
        null,
        false);
  }

  /** Ten calls that took {@code timeMs} in all, in the first second. */
  static ProfileRow total(Integer endpoint, String api, String name, long timeMs, boolean traced) {
    return new ProfileRow(
        endpoint,
        0L,
        1000 * MS,
        api,
        name,
        null,
        null,
        10,
        timeMs * MS,
        null,
        null,
        null,
        false,
        traced);
  }
}
