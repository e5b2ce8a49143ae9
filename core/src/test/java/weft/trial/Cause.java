package weft.trial;

import java.util.List;
import java.util.Locale;

/**
 * What can be planted.
 *
 * <p>Each has the most of a run's time that it may cost, and the most strength that it can take.
 */
enum Cause {
  LOAD_IMBALANCE(0.6, 4),
  SLOW_HOST(0.6, 4),
  CPU_CONTENTION(0.6, 4),
  NETWORK_CONGESTION(0.5, 0.85),
  INCAST(0.6, 20),
  IO_INTERFERENCE(0.5, 0.85),
  BAD_LINK(0.6, 20),
  HOST_BACKPRESSURE(0.6, 20),
  NIC_IMBALANCE(0.45, 1),
  SMALL_MESSAGES(0.6, 4),
  UNEXPECTED_MESSAGES(0.4, 4),
  SMALL_IO(0.6, 4),
  METADATA_IO(0.6, 4),
  SERIAL_IO(0.6, 4),
  SLOW_STORAGE(0.6, 60),
  NONE(0, 0);

  static final double LEAST_SEVERITY = 0.1;

  /** Any 19 seeds in a row give each cause once, and four healthy cases. */
  static final int CYCLE = 19;

  final double mostSeverity;
  final double mostStrength;

  Cause(double mostSeverity, double mostStrength) {
    this.mostSeverity = mostSeverity;
    this.mostStrength = mostStrength;
  }

  static Cause of(long seed) {
    return values()[Math.min(Math.floorMod(seed, CYCLE), values().length - 1)];
  }

  String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  boolean isAny(Cause... causes) {
    return List.of(causes).contains(this);
  }

  boolean delaysRanks() {
    return isAny(LOAD_IMBALANCE, SLOW_HOST, CPU_CONTENTION);
  }

  /** Whether it slows the program's own exchange, which must then be worth slowing. */
  boolean slowsTransfers() {
    return isAny(NETWORK_CONGESTION, IO_INTERFERENCE, BAD_LINK, HOST_BACKPRESSURE, NIC_IMBALANCE);
  }
}
