package weft.source.darshan;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import weft.table.EndpointRow;
import weft.table.JobNodeRow;
import weft.table.JobRow;
import weft.table.RowSink;

/**
 * The execution that a log describes. Times in records are seconds since its start.
 *
 * @param endNs null if Darshan never shut down
 */
record Job(
    String id, long uid, int ranks, long startNs, @Nullable Long endNs, @Nullable String command) {
  private static final int MAX_RANKS = 1 << 22;
  private static final long NS_PER_S = 1_000_000_000;
  private static final long MAX_EPOCH_S = 1L << 32;

  /** About three years: no timestamp of a job is later than this after its start. */
  private static final double MAX_RUN_S = 1e8;

  private static final int METADATA_BYTES = 1024;
  private static final int MAX_COMMAND_BYTES = 1 << 16;

  static Job of(Header header) throws UnreadableLog {
    boolean wide = header.format() >= Header.WIDE_FORMAT;
    try (Fields in = header.job().open(header.job().check())) {
      ByteBuffer fields = in.next((wide ? 7 : 5) * Long.BYTES);
      long uid = fields.getLong();
      long startNs = epochNs(fields.getLong(), wide ? fields.getLong() : 0);
      long endNs = epochNs(fields.getLong(), wide ? fields.getLong() : 0);
      int ranks = ranks(fields.getLong());
      // Where both are cut to whole seconds, Darshan's tools add one, so that all I/O fits in.
      long slackNs = startNs % NS_PER_S == 0 && endNs % NS_PER_S == 0 ? NS_PER_S : 0;
      Long end = endNs < startNs ? null : endNs + slackNs;
      return new Job(Long.toString(fields.getLong()), uid, ranks, startNs, end, command(in));
    } catch (IOException e) {
      throw new UnreadableLog(
          "is a Darshan log whose job record is damaged or cut off; copy it again");
    }
  }

  boolean has(long rank) {
    return rank >= 0 && rank < ranks;
  }

  /** Whether two timestamps can be the start and the end of something. */
  static boolean isStretch(double fromS, double toS) {
    return fromS > -MAX_RUN_S && toS >= fromS && toS < MAX_RUN_S;
  }

  long epochNs(double secondsSinceStart) {
    return startNs + Math.round(secondsSinceStart * NS_PER_S);
  }

  /** An endpoint's id is its rank. */
  void write(Map<Integer, String> hosts, RowSink sink) {
    String program = command == null ? null : command.replaceAll("\\s.*|^\\S*/", "");
    boolean finished = endNs != null;
    for (int rank = 0; rank < ranks; rank++) {
      sink.add(
          new EndpointRow(
              rank,
              id,
              rank,
              hosts.get(rank),
              null,
              null,
              program,
              startNs,
              endNs,
              finished,
              null));
    }
    sink.add(new JobRow(id, Long.toString(uid), command, null, startNs, endNs, null, null));
    new TreeSet<>(hosts.values()).forEach(host -> sink.add(new JobNodeRow(id, host)));
  }

  private static long epochNs(long seconds, long nanoseconds) throws IOException {
    if (seconds < 0 || seconds > MAX_EPOCH_S || nanoseconds < 0 || nanoseconds >= NS_PER_S) {
      throw new IOException("not a date");
    }
    return seconds * NS_PER_S + nanoseconds;
  }

  private static int ranks(long count) throws UnreadableLog {
    if (count < 1 || count > MAX_RANKS) {
      throw new UnreadableLog(
          "is a Darshan log that claims %s ranks, and Weft reads 1 to %s; it may be damaged"
              .formatted(count, MAX_RANKS));
    }
    return (int) count;
  }

  /** The command's line is followed by one for each mounted file system. */
  private static @Nullable String command(Fields in) throws IOException {
    in.next((int) Math.min(in.remaining(), METADATA_BYTES));
    String lines = in.text((int) Math.min(in.remaining(), MAX_COMMAND_BYTES));
    return lines.lines().findFirst().map(String::strip).filter(s -> !s.isEmpty()).orElse(null);
  }
}
