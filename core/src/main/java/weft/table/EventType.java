package weft.table;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** What an event says of the fabric. Every source maps its own words onto these. */
public enum EventType {
  LINK_DOWN,
  LINK_UP,
  /** Symbols, packets or bits that a link damaged. */
  LINK_ERROR,
  /** A link retrained or was reset, and stayed up. */
  LINK_RECOVERY,
  /** A link runs with fewer lanes, or slower, than it can. */
  LANE_DEGRADE,
  /** Packets that were dropped for a reason other than damage. */
  DISCARD,
  CONGESTION,
  /** The fabric slowed its hosts to protect itself. */
  THROTTLE,
  NODE_DOWN,
  NODE_UP,
  /** A fault of an adapter or a switch, or of its power or cooling. */
  HARDWARE,
  /** Known to its reader, and of none of the other types. */
  OTHER;

  private final String label = name().toLowerCase(Locale.ROOT).replace('_', '-');

  /** As the tables spell it. */
  public String label() {
    return label;
  }

  /** In any letter case, and with blanks or underscores for hyphens. */
  public static Optional<EventType> named(String name) {
    String wanted = name.strip().toLowerCase(Locale.ROOT).replaceAll("[ _]", "-");
    return Arrays.stream(values()).filter(type -> type.label.equals(wanted)).findFirst();
  }
}
