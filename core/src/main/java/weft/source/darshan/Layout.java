package weft.source.darshan;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import weft.table.Api;

/**
 * Where a module's records keep what Weft reads. A record is an id, a rank and 64-bit words:
 * counters, then doubles. Positions are those of the module's newest version.
 *
 * @param lacking for each version from 1, the words that it does not have
 * @param others calls that are counted, but timed only together
 */
record Layout(
    Api api,
    int words,
    List<Set<Integer>> lacking,
    Transfers reads,
    Transfers writes,
    List<Counted> others,
    Timing metadata) {
  static final int ABSENT = -1;

  /** The positions of the time spent, and of the first start and the last end. */
  record Timing(int seconds, int start, int end) {}

  /**
   * @param calls counters that add up to the calls
   * @param sizes the first class of the histogram, or {@link #ABSENT}
   * @param longest the duration of the slowest call, or {@link #ABSENT}
   */
  record Transfers(List<Integer> calls, int bytes, int sizes, Timing timing, int longest) {}

  record Counted(String name, List<Integer> calls) {}

  static final Layout POSIX =
      new Layout(
          Api.POSIX,
          86,
          List.of(
              Set.of(1, 2, 10, 11, 12, 72, 73),
              Set.of(1, 2, 10, 11, 12, 72, 73),
              Set.of(1, 2, 10, 11, 12),
              Set.of()),
          new Transfers(List.of(3), 14, 29, new Timing(77, 70, 74), 80),
          new Transfers(List.of(4), 15, 39, new Timing(78, 71, 75), 81),
          List.of(
              new Counted("open", List.of(0)),
              new Counted("seek", List.of(5)),
              new Counted("stat", List.of(6)),
              new Counted("mmap", List.of(7)),
              new Counted("sync", List.of(8, 9)),
              new Counted("rename", List.of(10))),
          new Timing(79, 69, 76));

  /** Reads and writes are independent, collective, split or non-blocking. */
  static final Layout MPIIO =
      new Layout(
          Api.MPIIO,
          68,
          List.of(Set.of(54, 55), Set.of(54, 55), Set.of()),
          new Transfers(List.of(2, 4, 6, 8), 14, 19, new Timing(59, 52, 56), 62),
          new Transfers(List.of(3, 5, 7, 9), 15, 29, new Timing(60, 53, 57), 63),
          List.of(
              new Counted("open", List.of(0, 1)),
              new Counted("sync", List.of(10)),
              new Counted("set_view", List.of(12))),
          new Timing(61, 51, 58));

  static final Layout STDIO =
      new Layout(
          Api.STDIO,
          29,
          List.of(Set.of(1), Set.of()),
          new Transfers(List.of(2), 7, ABSENT, new Timing(16, 20, 24), ABSENT),
          new Transfers(List.of(3), 6, ABSENT, new Timing(15, 19, 23), ABSENT),
          List.of(
              new Counted("open", List.of(0)),
              new Counted("seek", List.of(4)),
              new Counted("flush", List.of(5))),
          new Timing(14, 17, 22));

  /** Version 1 of POSIX has four counters of stdio calls before this word. */
  private static final int STREAM_COUNTERS_BEFORE = 8;

  private static final int STREAM_COUNTERS = 4;

  int newestVersion() {
    return lacking.size();
  }

  int recordBytes(int version) {
    int extra = hasStreamCounters(version) ? STREAM_COUNTERS : 0;
    return (2 + words - lacking.get(version - 1).size() + extra) * Long.BYTES;
  }

  /** Words that the version lacks are 0. */
  FileRecord decode(ByteBuffer bytes, int version) {
    long id = bytes.getLong();
    long rank = bytes.getLong();
    Set<Integer> absent = lacking.get(version - 1);
    long[] values = new long[words];
    boolean stream = false;
    for (int word = 0; word < words; word++) {
      if (word == STREAM_COUNTERS_BEFORE && hasStreamCounters(version)) {
        stream = bytes.getLong(bytes.position()) > 0;
        bytes.position(bytes.position() + STREAM_COUNTERS * Long.BYTES);
      }
      values[word] = absent.contains(word) ? 0 : bytes.getLong();
    }
    return new FileRecord(id, rank, values, stream);
  }

  private boolean hasStreamCounters(int version) {
    return api == Api.POSIX && version == 1;
  }
}
