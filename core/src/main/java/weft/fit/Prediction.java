package weft.fit;

/** A value with its 90% interval. All three are finite, and {@code low <= value <= high}. */
public record Prediction(double value, double low, double high) {
  public Prediction {
    value = finite(value);
    low = Double.isNaN(low) ? -Double.MAX_VALUE : Math.min(finite(low), value);
    high = Double.isNaN(high) ? Double.MAX_VALUE : Math.max(finite(high), value);
  }

  /** The same value, with an interval that also covers the other's. */
  Prediction including(Prediction other) {
    return new Prediction(value, Math.min(low, other.low), Math.max(high, other.high));
  }

  private static double finite(double x) {
    return Math.max(-Double.MAX_VALUE, Math.min(Double.MAX_VALUE, x)) + 0.0;
  }
}
