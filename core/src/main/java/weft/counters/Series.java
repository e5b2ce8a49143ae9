package weft.counters;

import org.jspecify.annotations.Nullable;
import weft.catalog.Threshold;
import weft.catalog.Unit;

/**
 * A counter or a derived signal of one device.
 *
 * @param unit of the total; see {@link #pointUnit}
 * @param signal whether it is derived, and no counter under its own name
 * @param meaning empty if the catalogue has none
 * @param threshold in the unit of the points
 */
public record Series(
    Device device,
    String name,
    Kind kind,
    Unit unit,
    boolean signal,
    String meaning,
    @Nullable Threshold threshold) {

  /** What the points of a series are. */
  public enum Kind {
    /** The increase per second over an interval. */
    RATE,
    /** One increase over another, or over the time that passed, in an interval. */
    RATIO,
    /** A level at an instant. */
    GAUGE
  }

  /** For an axis: "bytes/s", "fraction", "cycles/packet". */
  public String pointUnit() {
    return kind == Kind.RATE ? unit.label() + "/s" : unit.label();
  }

  /** A point's value for people: "1.2 GB/s", "13.4%". */
  public String readable(double point) {
    return kind == Kind.RATE ? Amounts.perSecond(point, unit) : Amounts.of(point, unit);
  }

  /** A reading or a total for people. */
  public String readableAmount(double amount) {
    return Amounts.of(amount, unit);
  }
}
