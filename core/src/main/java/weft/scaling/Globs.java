package weft.scaling;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Patterns in which {@code *} is any text, and which match whole parts of a path. */
final class Globs {
  private Globs() {}

  /** An expression that both Java and DuckDB read. Without patterns it matches everything. */
  static String regex(List<String> globs, String separator) {
    return regex(globs, separator, "$0");
  }

  static Predicate<String> ofCallpaths(List<String> globs) {
    // Text between two stars may as well match at its first place. Trying the others would take
    // Java, unlike DuckDB, the path's length to the power of the stars.
    return Pattern.compile(regex(globs, SeriesName.ARROW, "(?>.*?$1)")).asPredicate();
  }

  private static String regex(List<String> globs, String separator, String betweenStars) {
    return globs.stream()
        .map(glob -> regex(glob, separator, betweenStars))
        .collect(Collectors.joining("|", "(?s)", ""));
  }

  private static String regex(String glob, String separator, String betweenStars) {
    return (glob.startsWith(separator) ? "^" : "(^|" + separator + ")")
        + glob.replaceAll("[\\p{Punct}&&[^*_]]", "\\\\$0")
            .replaceAll("\\*+", ".*")
            .replaceAll("\\.\\*([^*]+)(?=\\.\\*)", betweenStars)
        + (glob.endsWith(separator) ? "" : "($|" + separator + ")");
  }
}
