package weft.source;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.units.Human;

/** One pass over a text file of records. Each kind of fault is counted, and ends in one warning. */
public final class RowReading {
  private static final String SKIPPED = "skipped %s";

  private record Faults(long count, String first) {}

  private final String file;
  private final Map<String, Faults> faults = new LinkedHashMap<>();
  private @Nullable String brokenOff;

  public RowReading(InputFile file) {
    this.file = file.name();
  }

  public void skip(long line, @Nullable String cause) {
    note(SKIPPED, line, cause);
  }

  /** {@code outcome} has a {@code %s} for the count of lines, as in "left out the hosts of %s". */
  public void note(String outcome, long line, @Nullable String cause) {
    faults.merge(
        outcome,
        new Faults(1, "line " + line + ": " + cause),
        (earlier, next) -> new Faults(earlier.count + 1, earlier.first));
  }

  public void breakOff(IOException cause) {
    brokenOff = " is cut off or damaged (" + cause.getMessage() + ")";
  }

  /** For a fault that leaves the meaning of other lines in doubt. */
  public WeftException failure(long line, @Nullable String cause) {
    return new WeftException("%s, line %d: %s".formatted(file, line, cause));
  }

  /** Ends the pass. A file whose every record was skipped is a failure. */
  public void finish(boolean anyRead, Consumer<String> warnings) {
    Faults skipped = faults.get(SKIPPED);
    if (!anyRead && skipped != null) {
      throw new WeftException("%s, %s; no line could be read".formatted(file, skipped.first));
    }
    faults.forEach(
        (outcome, seen) ->
            warnings.accept(
                "%s: %s, %s %s"
                    .formatted(
                        file,
                        outcome.formatted(Human.count(seen.count, "line")),
                        seen.count == 1 ? "in" : "the first in",
                        seen.first)));
    if (brokenOff != null) {
      warnings.accept(file + brokenOff + "; skipped the rest");
    }
  }
}
