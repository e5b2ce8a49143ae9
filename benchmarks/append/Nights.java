import java.nio.file.Path;
import java.util.List;
import weft.run.Dataset;
import weft.run.RunWriter;
import weft.table.EventRow;
import weft.table.Table;

/**
 * Appends synthetic log lines to a run, one a second: RUN FIRST END LINES_PER_SOURCE. Prints the
 * seconds that writing and merging took, and the events that the run then has.
 */
public final class Nights {
  private static final int PORTS = 40;
  private static final int SWITCHES = 997;

  private Nights() {}

  public static void main(String[] arguments) {
    Path run = Path.of(arguments[0]);
    long end = Long.parseLong(arguments[2]);
    long each = Long.parseLong(arguments[3]);
    long started = System.nanoTime();
    long written;
    try (RunWriter writer = RunWriter.append(run)) {
      for (long first = Long.parseLong(arguments[1]); first < end; first += each) {
        long from = first;
        writer.addSource(
            "synthetic",
            List.of(),
            "",
            sink -> {
              for (long line = from; line < Math.min(end, from + each); line++) {
                sink.add(event(line));
              }
            });
      }
      written = System.nanoTime();
      writer.commit();
    }
    long merged = System.nanoTime();
    try (Dataset data = Dataset.open(run)) {
      long events = data.count(Table.EVENTS);
      System.out.printf(
          "%.1f %.1f %.1f %d%n",
          (written - started) / 1e9, (merged - written) / 1e9, (System.nanoTime() - merged) / 1e9, events);
    }
  }

  private static EventRow event(long line) {
    return new EventRow(
        line * 1_000_000_000L,
        "switch" + line % SWITCHES,
        (int) (line % PORTS),
        "link-error",
        "error",
        1,
        "Local link integrity threshold reached",
        null,
        null,
        null,
        "trap-129",
        false);
  }
}
