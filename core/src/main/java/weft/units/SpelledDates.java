package weft.units;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weft.units.Dates.AmbiguousException;
import weft.units.Dates.Order;

/** The slow path: dates with slashes, dots or English month names, and clocks of any kind. */
final class SpelledDates {
  private static final String ZONE =
      "(?: ?(?<zone>(?:utc|gmt)?[+-]\\d\\d?(?::?\\d\\d)?(?!\\d)|z|ut|utc|[a-z]{2,3}t)\\b)?";
  private static final Pattern CLOCK =
      Pattern.compile(
          "(?:(?<=\\d)[t_:-]|,? (?:at )?|^)(?<hour>\\d\\d?)(?=:| ?[ap]\\.?m\\b)"
              + "(?::(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:[.,](?<fraction>\\d+))?)?)?"
              + "(?: ?(?<half>[ap])\\.?m\\b\\.?)?"
              + ZONE);
  private static final Pattern COMPACT =
      Pattern.compile(
          "(\\d{4})-?(\\d\\d)-?(\\d\\d)(?:[t _-]?(\\d\\d)[-.]?(\\d\\d)(?:[-.]?(\\d\\d))?(z|[+-]\\d{4})?)?");
  private static final Pattern WEEKDAY =
      Pattern.compile("^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\\.?,? ");
  private static final Pattern YEAR_FIRST =
      Pattern.compile("(\\d{4})[-/. ](\\d\\d?|[a-z]{3,9})[-/. ](\\d\\d?)");
  private static final Pattern YEAR_LAST =
      Pattern.compile("(\\d\\d?)([-/.]) ?(\\d\\d?)\\2 ?(\\d{4}|\\d\\d)(?!\\d)");
  private static final String DAY = "(?<day>\\d\\d?)(?:st|nd|rd|th|\\.)?";
  private static final String MONTH = "(?<month>[a-z]{3,9})\\.?";
  private static final String YEAR = ",?[-/ ]?(?<year>\\d{4}|(?<=\\D)\\d\\d)";
  private static final Pattern DAY_MONTH = Pattern.compile(DAY + "(?: of)?[-/ ]?" + MONTH + YEAR);
  private static final Pattern MONTH_DAY = Pattern.compile(MONTH + "[-/ ]" + DAY + YEAR);
  private static final Pattern BLANKS = Pattern.compile("[\\h\\s]+");

  /** Hours east of Greenwich. Names with several meanings, such as CST and IST, are left out. */
  private static final Map<String, Integer> ZONES =
      Map.ofEntries(
          Map.entry("z", 0),
          Map.entry("ut", 0),
          Map.entry("utc", 0),
          Map.entry("gmt", 0),
          Map.entry("cet", 1),
          Map.entry("cest", 2),
          Map.entry("eet", 2),
          Map.entry("eest", 3),
          Map.entry("jst", 9),
          Map.entry("kst", 9),
          Map.entry("edt", -4),
          Map.entry("est", -5),
          Map.entry("cdt", -5),
          Map.entry("mdt", -6),
          Map.entry("mst", -7),
          Map.entry("pdt", -7),
          Map.entry("pst", -8));

  private SpelledDates() {}

  /** Null if the text has no known form. {@code home} gives names such as CST their meaning. */
  static @Nullable WrittenDate read(String original, @Nullable Order order, ZoneId home) {
    String text = BLANKS.matcher(original.toLowerCase(Locale.ROOT)).replaceAll(" ").strip();
    Matcher compact = COMPACT.matcher(text);
    if (compact.matches()) {
      String time = compact.group(6) == null ? " $4:$5$7" : " $4:$5:$6$7";
      text = compact.replaceFirst("$1-$2-$3" + (compact.group(4) == null ? "" : time));
    }
    text = WEEKDAY.matcher(text).replaceFirst("");
    Matcher clock = CLOCK.matcher(text);
    boolean timed = clock.find();
    String rest = timed ? text.substring(0, clock.start()) + text.substring(clock.end()) : text;
    LocalDate day = day(rest.strip(), order, original);
    if (day == null) {
      return null;
    }
    if (!timed) {
      return new WrittenDate(day.atStartOfDay(), null);
    }
    String zone = clock.group("zone");
    return new WrittenDate(time(day, clock), zone == null ? null : zone(zone, home, original));
  }

  static boolean hasYearLast(String text) {
    return YEAR_LAST.matcher(text).lookingAt();
  }

  /** Null unless one of the first two numbers is above 12. */
  static @Nullable Order orderShownBy(String text) {
    Matcher date = YEAR_LAST.matcher(text);
    if (!date.lookingAt() || (number(date.group(1)) > 12) == (number(date.group(3)) > 12)) {
      return null;
    }
    return number(date.group(1)) > 12 ? Order.DAY_FIRST : Order.MONTH_FIRST;
  }

  private static @Nullable LocalDate day(String text, @Nullable Order order, String original) {
    Matcher date = YEAR_FIRST.matcher(text);
    if (date.matches()) {
      return day(date.group(1), date.group(2), date.group(3));
    }
    if (date.usePattern(YEAR_LAST).matches()) {
      return isDayFirst(date, order, original)
          ? day(date.group(4), date.group(3), date.group(1))
          : day(date.group(4), date.group(1), date.group(3));
    }
    if (date.usePattern(DAY_MONTH).matches() || date.usePattern(MONTH_DAY).matches()) {
      return day(date.group("year"), date.group("month"), date.group("day"));
    }
    return null;
  }

  private static boolean isDayFirst(Matcher date, @Nullable Order given, String original) {
    Order order = given != null ? given : orderShownBy(date.group());
    // Nobody who writes dots puts the month first.
    if (order == null
        && !date.group(2).equals(".")
        && number(date.group(1)) != number(date.group(3))
        && number(date.group(1)) <= 12) {
      throw new AmbiguousException(
          "'%s' may have the day or the month first; give --dates day-first or --dates month-first"
              .formatted(original));
    }
    return order != Order.MONTH_FIRST;
  }

  private static @Nullable LocalDate day(String year, String month, String day) {
    int monthOfYear = Character.isDigit(month.charAt(0)) ? number(month) : -1;
    for (Month named : Month.values()) {
      if (named.name().regionMatches(true, 0, month, 0, month.length())) {
        monthOfYear = named.getValue();
      }
    }
    int century = year.length() > 2 ? 0 : number(year) < 70 ? 2000 : 1900;
    return monthOfYear < 0 ? null : LocalDate.of(century + number(year), monthOfYear, number(day));
  }

  private static LocalDateTime time(LocalDate day, Matcher clock) {
    int hour = number(clock.group("hour"));
    int minute = number(clock.group("minute"));
    int second = number(clock.group("second"));
    if (clock.group("half") != null && hour <= 12) {
      hour = hour % 12 + (clock.group("half").equals("p") ? 12 : 0);
    }
    if (hour == 24 && minute + second == 0) {
      return day.plusDays(1).atStartOfDay();
    }
    String fraction = clock.group("fraction");
    int nanos = fraction == null ? 0 : WrittenDate.nanosOf(fraction, 0, fraction.length());
    // A leap second is the next minute's first.
    return second == 60
        ? day.atTime(hour, minute, 0, nanos).plusMinutes(1)
        : day.atTime(hour, minute, second, nanos);
  }

  private static ZoneId zone(String name, ZoneId home, String original) {
    int sign = Math.max(name.indexOf('+'), name.indexOf('-'));
    if (sign >= 0) {
      return ZoneOffset.of(name.substring(sign).replaceFirst("^(.)(\\d:)", "$10$2"));
    }
    Integer hours = ZONES.get(name);
    if (hours != null) {
      return ZoneOffset.ofHours(hours);
    }
    for (boolean summer : new boolean[] {false, true}) {
      TimeZone local = TimeZone.getTimeZone(home);
      if (name.equalsIgnoreCase(local.getDisplayName(summer, TimeZone.SHORT, Locale.US))) {
        return home;
      }
    }
    throw new AmbiguousException(
        "the zone of '%s' is not clear; give the --timezone that it stands for"
            .formatted(original));
  }

  private static int number(@Nullable String digits) {
    return digits == null ? 0 : Integer.parseInt(digits);
  }
}
