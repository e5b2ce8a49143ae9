package weft.source.tau;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * One profile file.
 *
 * @param totals of the user events, by name
 * @param missing how many of the timers and events that it announces could not be read
 */
record ThreadProfile(
    String metadata, List<Timer> timers, Map<String, Double> totals, long missing) {
  private static final Pattern FIRST_LINE =
      Pattern.compile("\\s*+(\\d{1,9}) +templated_functions(?:_MULTI)?_?(\\S*)");
  private static final Pattern EVENTS = Pattern.compile("(\\d{1,9}) +userevents");
  private static final Pattern BLANKS = Pattern.compile("\\s+");
  private static final int NUMBERS = 5;
  private static final double MAX_NUMBER = 1e15;

  /** Times are in microseconds, if the metric is a time. */
  record Timer(String name, long calls, double exclusive, double inclusive, String groups) {}

  /** Empty if the text is no profile. */
  static Optional<String> metric(String head) {
    Matcher first = FIRST_LINE.matcher(head);
    return first.lookingAt()
        ? Optional.of(first.group(2).isEmpty() ? "TIME" : first.group(2))
        : Optional.empty();
  }

  static ThreadProfile parse(String text) {
    Matcher first = FIRST_LINE.matcher(text);
    long missing = first.lookingAt() ? Long.parseLong(first.group(1)) : 0;
    String metadata = "";
    List<Timer> timers = new ArrayList<>();
    Map<String, Double> totals = new HashMap<>();
    boolean inEvents = false;
    for (Iterator<String> lines = text.lines().iterator(); lines.hasNext(); ) {
      String line = lines.next().strip();
      Matcher events = EVENTS.matcher(line);
      if (line.startsWith("\"")) {
        missing -= (inEvents ? addEvent(line, totals) : addTimer(line, timers)) ? 1 : 0;
      } else if (line.contains("<metadata>")) {
        metadata = line;
      } else if (events.matches()) {
        inEvents = true;
        missing += Long.parseLong(events.group(1));
      }
    }
    return new ThreadProfile(metadata, timers, totals, Math.max(0, missing));
  }

  Optional<String> attribute(String name) {
    return Optional.ofNullable(
            StringUtils.substringBetween(metadata, "<name>" + name + "</name><value>", "</value>"))
        .map(
            value ->
                StringUtils.replaceEach(
                    value,
                    new String[] {"&lt;", "&gt;", "&quot;", "&apos;", "&amp;"},
                    new String[] {"<", ">", "\"", "'", "&"}));
  }

  /** After the name: calls, calls made, exclusive, inclusive, and a zero. */
  private static boolean addTimer(String line, List<Timer> timers) {
    String entry = StringUtils.substringBeforeLast(line, " GROUP=\"");
    double[] numbers = numbers(entry);
    if (numbers.length < NUMBERS || !isAmount(numbers[0]) || !isAmount(numbers[3])) {
      return false;
    }
    String groups = line.substring(entry.length());
    return timers.add(new Timer(name(entry), (long) numbers[0], numbers[2], numbers[3], groups));
  }

  /** After the name: count, greatest, least, mean, and the sum of squares. */
  private static boolean addEvent(String line, Map<String, Double> totals) {
    double[] numbers = numbers(line);
    if (numbers.length < NUMBERS) {
      return false;
    }
    if (isAmount(numbers[0] * numbers[3])) {
      totals.merge(name(line), numbers[0] * numbers[3], Double::sum);
    }
    return true;
  }

  /** Names may hold quotes, so the last one closes. */
  private static String name(String entry) {
    return entry.substring(1, Math.max(1, entry.lastIndexOf('"'))).strip();
  }

  private static double[] numbers(String entry) {
    return BLANKS
        .splitAsStream(entry.substring(entry.lastIndexOf('"') + 1).strip())
        .limit(NUMBERS)
        .mapToDouble(word -> NumberUtils.toDouble(word, Double.NaN))
        .toArray();
  }

  private static boolean isAmount(double value) {
    return value >= 0 && value < MAX_NUMBER;
  }
}
