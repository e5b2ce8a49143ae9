package weft.scaling;

import java.util.Locale;
import weft.fit.Prediction;
import weft.units.Human;

/** The values of a study's metrics, in the units that suit them. */
public final class Amounts {
  private Amounts() {}

  /** Empty if it is too narrow to show. */
  public static String interval(String metric, Prediction prediction) {
    String low = text(metric, prediction.low());
    String high = text(metric, prediction.high());
    return low.equals(high) ? "" : low + " to " + high;
  }

  public static String text(String metric, double value) {
    if (Math.abs(value) >= 1e15 || (value != 0 && Math.abs(value) < 1e-12)) {
      return String.format(Locale.ROOT, "%.2e", value);
    }
    return switch (metric) {
      case SeriesName.TIME -> Human.seconds(value);
      case SeriesName.SIZE -> Human.bytes(value);
      default -> Human.number(value);
    };
  }
}
