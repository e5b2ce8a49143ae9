package weft.source.log;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.units.Dates;

/** A {@code time_format}, in the letters of strptime or of Java. */
final class TimeFormat {
  private static final Set<String> SELF_EVIDENT =
      Set.of("%s", "%s.%f", "epoch", "unix", "iso", "iso8601", "rfc3339", "syslog", "auto");

  private static final Dates AT_GREENWICH = Dates.in(ZoneOffset.UTC);
  private static final Dates ELSEWHERE = Dates.in(ZoneOffset.ofHours(1));

  private final @Nullable DateTimeFormatter formatter;

  /**
   * @throws IllegalArgumentException if it is no format
   */
  TimeFormat(String format) {
    if (SELF_EVIDENT.contains(format.toLowerCase(Locale.ROOT))) {
      formatter = null;
      return;
    }
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    if (format.contains("%")) {
      appendStrptime(format, builder);
    } else {
      builder.appendPattern(format);
    }
    formatter = builder.toFormatter(Locale.US).withResolverStyle(ResolverStyle.SMART);
  }

  private static void appendStrptime(String format, DateTimeFormatterBuilder builder) {
    for (int i = 0; i < format.length(); i++) {
      if (format.charAt(i) != '%' || i + 1 == format.length()) {
        builder.appendLiteral(format.charAt(i));
        continue;
      }
      char letter = format.charAt(++i);
      // Numbers that touch have a fixed width; the others may lack their leading zero.
      boolean packed = format.startsWith("%", i + 1) || (i >= 3 && format.charAt(i - 3) == '%');
      switch (letter) {
        case 'f' -> builder.appendFraction(ChronoField.NANO_OF_SECOND, 1, 9, false);
        case '%' -> builder.appendLiteral('%');
        default -> builder.appendPattern(javaLetters(letter, packed ? 2 : 1));
      }
    }
  }

  private static String javaLetters(char letter, int width) {
    return switch (letter) {
      case 'Y' -> "uuuu";
      case 'y' -> "uu";
      case 'm' -> "M".repeat(width);
      case 'd', 'e' -> "d".repeat(width);
      case 'H' -> "H".repeat(width);
      case 'I' -> "h".repeat(width);
      case 'M' -> "mm";
      case 'S' -> "ss";
      case 'j' -> "DDD";
      case 'b', 'h' -> "MMM";
      case 'B' -> "MMMM";
      case 'a' -> "EEE";
      case 'A' -> "EEEE";
      case 'p' -> "a";
      case 'z' -> "[XXX][XX][X]";
      case 'Z' -> "z";
      case 'F' -> "uuuu-MM-dd";
      case 'D' -> "MM/dd/uu";
      case 'T' -> "HH:mm:ss";
      default ->
          throw new IllegalArgumentException(
              "%" + letter + " is unknown; write it as in '%d/%m/%Y %H:%M:%S'");
    };
  }

  /** It names a spelling that is read without a format. */
  boolean isSelfEvident() {
    return formatter == null;
  }

  /** The slow way, for a date with a year and a time of day, however it is spelled. */
  static boolean readAnySpelling(String text, Stamp into) {
    try {
      long ns = AT_GREENWICH.nanos(text);
      LocalDateTime time = LocalDateTime.ofInstant(Instant.EPOCH.plusNanos(ns), ZoneOffset.UTC);
      into.year = time.getYear();
      into.month = time.getMonthValue();
      into.day = time.getDayOfMonth();
      into.second = time.toLocalTime().toSecondOfDay();
      into.nano = time.get(ChronoField.NANO_OF_SECOND);
      // Only a text that names its zone is the same moment in both.
      into.offsetSeconds = ELSEWHERE.nanos(text) == ns ? 0 : Stamp.NONE;
      return text.contains(":");
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  boolean read(String text, Stamp into) {
    try {
      TemporalAccessor parsed =
          Objects.requireNonNull(formatter)
              .parse(text.contains("  ") ? text.replaceAll(" +", " ") : text);
      LocalTime time = parsed.query(TemporalQueries.localTime());
      if (time == null && parsed.isSupported(ChronoField.MINUTE_OF_HOUR)) {
        return false;
      }
      into.second = time == null ? 0 : time.toSecondOfDay();
      into.nano = time == null ? 0 : time.get(ChronoField.NANO_OF_SECOND);
      into.month = parsed.get(ChronoField.MONTH_OF_YEAR);
      into.day = parsed.get(ChronoField.DAY_OF_MONTH);
      if (parsed.isSupported(ChronoField.YEAR)) {
        into.year = parsed.get(ChronoField.YEAR);
      }
      if (parsed.isSupported(ChronoField.OFFSET_SECONDS)) {
        into.offsetSeconds = parsed.get(ChronoField.OFFSET_SECONDS);
      } else if (parsed.isSupported(ChronoField.INSTANT_SECONDS)) {
        into.offsetSeconds = ZonedDateTime.from(parsed).getOffset().getTotalSeconds();
      }
      return true;
    } catch (DateTimeException e) {
      return false;
    }
  }
}
