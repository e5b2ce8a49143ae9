package weft.source;

import java.util.List;
import weft.WeftException;
import weft.table.EndpointRow;
import weft.table.MeasurementRow;
import weft.table.ProfileRow;
import weft.table.RowSink;
import weft.units.Human;

/** Writes what one output file of an I/O benchmark holds, and counts what it skips. */
public final class BenchmarkRows {
  public static final int MAX_RANKS = 1 << 22;

  private final InputFile file;
  private final String program;
  private final RowSink sink;
  private int ranks;
  private long skipped;
  private String firstSkipped = "";

  public BenchmarkRows(InputFile file, String program, RowSink sink) {
    this.file = file;
    this.program = program;
    this.sink = sink;
  }

  /** An exact size without blanks, for a call path: "4MiB", "1000B". */
  public static String sizeLabel(long bytes) {
    List<String> units = List.of("B", "KiB", "MiB", "GiB", "TiB");
    int unit = bytes == 0 ? 0 : Math.min(Long.numberOfTrailingZeros(bytes) / 10, units.size() - 1);
    return (bytes >> (10 * unit)) + units.get(unit);
  }

  /** One repetition with {@code p} ranks, under a call path that starts with the program. */
  public void measure(int p, String callpath, String metric, double value) {
    ranks = Math.max(ranks, p);
    String point = new StudyPoint(List.of("p"), List.of((double) p)).json();
    sink.add(new MeasurementRow(point, program + "->" + callpath, metric, value));
  }

  public void add(ProfileRow sumOverRanks) {
    sink.add(sumOverRanks);
  }

  public void skip(String place, String cause) {
    if (skipped++ == 0) {
      firstSkipped = place + ": " + cause;
    }
  }

  public void warn(String message) {
    sink.warn(file.name() + ": " + message);
  }

  /**
   * Writes the ranks of the largest test. They have no times, since the dates have no time zone.
   *
   * @param alone if other files are read too, one without results costs only a warning
   */
  public void finish(boolean alone) {
    if (ranks == 0) {
      String cause = skipped > 0 ? firstSkipped : "did the job end before its first test?";
      String message = "%s has no results of %s; %s".formatted(file.name(), program, cause);
      if (alone) {
        throw new WeftException(message);
      }
      sink.warn(message);
    } else if (skipped > 0) {
      warn("skipped %s, such as %s".formatted(Human.count(skipped, "result"), firstSkipped));
    }
    for (int id = 0; id < ranks; id++) {
      sink.add(new EndpointRow(id, null, id, null, null, null, program, null, null, null, null));
    }
  }
}
