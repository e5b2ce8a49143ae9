package weft.catalog;

import java.util.Locale;

/** What a counter or signal is measured in, after scaling. */
public enum Unit {
  BYTES,
  PACKETS,
  MESSAGES,
  /** Of the adapter's clock. */
  CYCLES,
  /** Of a length that depends on the device. */
  TICKS,
  SECONDS,
  COUNT,
  /** From 0 to 1. */
  FRACTION,
  CYCLES_PER_PACKET;

  public String label() {
    return name().toLowerCase(Locale.ROOT).replace("_per_", "/");
  }
}
