package weft.scaling;

import org.jspecify.annotations.Nullable;
import weft.fit.Series;

/**
 * One series of a study.
 *
 * @param reduce how ranks were combined; null if the input gave the values and does not say
 * @param sumOnly some runs hold only the sum over their ranks, so that no maximum is known
 */
public record Measured(SeriesName name, @Nullable Reduce reduce, boolean sumOnly, Series series) {
  /** The reduction's label, or {@code given}. */
  public String reduceLabel() {
    return reduce == null ? "given" : reduce.label();
  }
}
