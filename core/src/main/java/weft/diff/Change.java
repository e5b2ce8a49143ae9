package weft.diff;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One thing that differs.
 *
 * @param item what it is within the aspect, such as "0 -> 1" or "MPI_Wait"
 * @param before null if it is new
 * @param after null if it is gone
 * @param impact the difference as a share of all bytes, all messages or all run time, which makes
 *     changes of different aspects comparable
 * @param significant whether it is more than noise, and so can fail a check
 */
public record Change(
    Aspect aspect,
    String item,
    Unit unit,
    @Nullable Double before,
    @Nullable Double after,
    double impact,
    boolean significant) {

  /** What a change is about. Of changes with one impact, the earlier aspect comes first. */
  public enum Aspect {
    VOLUME,
    PATTERN,
    PAIR,
    SIZE,
    TIME;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Of {@code before} and {@code after}. */
  public enum Unit {
    BYTES,
    MESSAGES,
    SECONDS;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** "new", "gone" or "changed". */
  public String status() {
    return before == null ? "new" : after == null ? "gone" : "changed";
  }

  /** Of the value before; null if there was none, or it was zero. */
  public @Nullable Double percent() {
    if (before == null || before == 0) {
      return null;
    }
    return 100 * ((after == null ? 0 : after) - before) / before;
  }

  /** Whether it is significant and larger than a limit. What is new is larger than any. */
  public boolean exceeds(double limitPercent) {
    Double percent = percent();
    return significant && (percent == null || Math.abs(percent) > limitPercent);
  }
}
