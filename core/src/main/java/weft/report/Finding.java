package weft.report;

import java.util.Arrays;
import java.util.List;
import weft.units.Human;

/**
 * A plain sentence or two for the top of the report.
 *
 * @param warning something went wrong, or passed a threshold
 */
record Finding(boolean warning, List<Part> parts) {
  /**
   * A stretch of the text.
   *
   * @param code set as code: the name of a call, file or device
   */
  record Part(String text, boolean code) {}

  /** Joins strings and the results of {@link #code}. */
  static Finding note(Object... parts) {
    return new Finding(false, partsOf(parts));
  }

  static Finding warning(Object... parts) {
    return new Finding(true, partsOf(parts));
  }

  static Part code(String name) {
    return new Part(name, true);
  }

  /** Times summed over ranks reach millions of seconds, which need separators. */
  static String seconds(double timeNs) {
    double seconds = timeNs / 1e9;
    return seconds < 1000 ? Human.seconds(seconds) : Human.count(Math.round(seconds)) + " s";
  }

  private static List<Part> partsOf(Object[] parts) {
    return Arrays.stream(parts)
        .map(part -> part instanceof Part given ? given : new Part(part.toString(), false))
        .toList();
  }
}
