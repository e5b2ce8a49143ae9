package weft.topology;

import java.util.List;
import java.util.Locale;

/**
 * Something wrong with a fabric.
 *
 * @param count the links, switches or pairs that {@code text} speaks of
 * @param places all of them, of which {@code text} names the first few
 */
public record Finding(Kind kind, long count, String text, List<String> places) {
  private static final int NAMED = 3;

  /** The gravest first. */
  public enum Kind {
    UNREACHABLE,
    MISSING,
    NARROW,
    SLOW,
    UNBALANCED;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static Finding of(Kind kind, long count, String lead, List<String> places) {
    String named = String.join("; ", places.subList(0, Math.min(NAMED, places.size())));
    String more = places.size() > NAMED ? "; and " + (places.size() - NAMED) + " more" : "";
    return new Finding(kind, count, lead + ": " + named + more, List.copyOf(places));
  }
}
