package weft.source;

import java.io.IOException;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.units.Human;

/**
 * One pass over a text file of measurements. What is skipped is counted, and ends in one warning,
 * or in a failure if nothing else was there.
 */
public final class StudyReading {
  private static final int QUOTED_CHARS = 40;

  private final String file;
  private final StudySink sink;
  private boolean any;
  private long skipped;
  private @Nullable String firstSkipped;
  private @Nullable String brokenOff;

  public StudyReading(InputFile file, StudySink sink) {
    this.file = file.name();
    this.sink = sink;
  }

  /** A piece of the file, short enough for a message. */
  public static String quote(String text) {
    return "'" + StringUtils.abbreviate(StringUtils.normalizeSpace(text), QUOTED_CHARS) + "'";
  }

  /** Skips a value that is not finite. */
  public void add(long line, StudyPoint point, String callpath, String metric, double value) {
    if (Double.isFinite(value)) {
      sink.add(point, callpath, metric, value);
      any = true;
    } else {
      skip(line, "a value is not a finite number");
    }
  }

  /** Skips a point whose mean is not finite. */
  public void add(long line, StudyPoint point, String callpath, String metric, Statistics values) {
    if (Double.isFinite(values.mean())) {
      sink.add(point, callpath, metric, values);
      any = true;
    } else {
      skip(line, "it has no values");
    }
  }

  public void skip(long line, String cause) {
    if (skipped++ == 0) {
      firstSkipped = "line " + line + ": " + cause;
    }
  }

  /** Nothing can be read from this line on. */
  public void breakOff(long line, String cause) {
    brokenOff = "line " + line + ": " + cause;
  }

  public void breakOff(long line, IOException cause) {
    breakOff(line, "the file is cut off or damaged (" + cause.getMessage() + ")");
  }

  /** For a fault that leaves the meaning of other lines in doubt. */
  public WeftException failure(long line, String cause) {
    return new WeftException("%s, line %d: %s".formatted(file, line, cause));
  }

  /** Ends the pass. {@code expected} tells the user how to write a file that has measurements. */
  public void finish(String expected) {
    if (!any) {
      String cause = firstSkipped != null ? firstSkipped : brokenOff;
      throw new WeftException(
          file + (cause == null ? " has no measurements" : ", " + cause) + "; " + expected);
    }
    if (skipped > 0) {
      String count = skipped == 1 ? "1 entry, in" : Human.count(skipped) + " entries, the first in";
      sink.warn("%s: skipped %s %s".formatted(file, count, firstSkipped));
    }
    if (brokenOff != null) {
      sink.warn("%s: skipped the rest from %s".formatted(file, brokenOff));
    }
  }
}
