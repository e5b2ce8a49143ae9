package weft.counters;

import weft.catalog.Unit;
import weft.units.Human;

/** Writes amounts of a counter's unit for people. */
final class Amounts {
  private Amounts() {}

  static String of(double amount, Unit unit) {
    return switch (unit) {
      case BYTES -> Human.bytes(amount);
      case SECONDS -> Human.seconds(amount);
      case FRACTION -> Human.share(amount);
      default -> Human.number(amount);
    };
  }

  static String perSecond(double rate, Unit unit) {
    return unit == Unit.BYTES ? Human.bytesPerSecond(rate) : of(rate, unit) + "/s";
  }
}
