package weft.source.log;

import java.util.Locale;
import java.util.Optional;
import weft.table.EventType;

/** Brings the levels of any log down to the three of the tables. */
final class Severities {
  private static final String INFO = "info";
  private static final String WARNING = "warning";
  private static final String ERROR = "error";

  private Severities() {}

  static Optional<String> named(String word) {
    return Optional.ofNullable(
        switch (word.toLowerCase(Locale.ROOT)) {
          case "i", "info", "informational", "information", "notice", "debug", "ok" -> INFO;
          case "w", "warn", "warning", "minor" -> WARNING;
          case "e", "err", "error", "major", "severe", "crit", "critical" -> ERROR;
          case "alert", "emerg", "emergency", "fatal" -> ERROR;
          default -> null;
        });
  }

  /** For a line that has no level. */
  static String usualFor(EventType type) {
    return switch (type) {
      case LINK_UP, NODE_UP, OTHER -> INFO;
      case LINK_DOWN, LINK_ERROR, NODE_DOWN, HARDWARE -> ERROR;
      case LINK_RECOVERY, LANE_DEGRADE, DISCARD, CONGESTION, THROTTLE -> WARNING;
    };
  }
}
