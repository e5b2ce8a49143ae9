package weft.run;

import java.io.Serializable;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Optional;
import java.util.regex.Pattern;

/** A partition of an archive's table: a UTC day, counted from the Unix epoch. */
public record Day(int number) implements Serializable {
  public static final long NS = 86_400_000_000_000L;

  /** Of rows with no time. */
  static final Day NONE = new Day(Integer.MIN_VALUE);

  private static final String KEY = "day=";

  /** Spark, DuckDB and Arrow read it as NULL. */
  private static final String NO_VALUE = "__HIVE_DEFAULT_PARTITION__";

  private static final Pattern FOLDER =
      Pattern.compile(KEY + "(\\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\\d|3[01])|" + NO_VALUE + ")");

  /** An SQL expression for the number of a time's day. */
  public static String sql(String timeNs) {
    return "(CASE WHEN %1$s < 0 THEN (%1$s + 1) // %2$s - 1 ELSE %1$s // %2$s END)::INTEGER"
        .formatted(timeNs, NS);
  }

  /** Empty for the part of a run. */
  static Optional<Day> of(Path part) {
    String folder = part.getName(part.getNameCount() - 2).toString();
    if (!isFolder(folder)) {
      return Optional.empty();
    }
    if (folder.endsWith(NO_VALUE)) {
      return Optional.of(NONE);
    }
    String[] fields = folder.substring(KEY.length()).split("-", -1);
    LocalDate month = LocalDate.of(Integer.parseInt(fields[0]), Integer.parseInt(fields[1]), 1);
    return Optional.of(new Day((int) month.toEpochDay() + Integer.parseInt(fields[2]) - 1));
  }

  static boolean isFolder(String name) {
    return FOLDER.matcher(name).matches();
  }

  /** The path of a part, from its table's folder. */
  String part(String name) {
    return KEY + (isDated() ? LocalDate.ofEpochDay(number) : NO_VALUE) + "/" + name;
  }

  boolean isDated() {
    return !equals(NONE);
  }

  long firstNs() {
    return number <= Long.MIN_VALUE / NS - 1 ? Long.MIN_VALUE : number * NS;
  }

  long lastNs() {
    return number >= Long.MAX_VALUE / NS ? Long.MAX_VALUE : (number + 1) * NS - 1;
  }
}
