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
    return globs.stream()
        .map(glob -> regex(glob, separator))
        .collect(Collectors.joining("|", "(?s)", ""));
  }

  static Predicate<String> ofCallpaths(List<String> globs) {
    return Pattern.compile(regex(globs, SeriesName.ARROW)).asPredicate();
  }

  private static String regex(String glob, String separator) {
    return (glob.startsWith(separator) ? "^" : "(^|" + separator + ")")
        + glob.replaceAll("[\\p{Punct}&&[^*_]]", "\\\\$0").replaceAll("\\*+", ".*")
        + (glob.endsWith(separator) ? "" : "($|" + separator + ")");
  }
}
