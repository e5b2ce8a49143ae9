package weft.source.csv;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A column of measurements, as far as its heading and first cells tell.
 *
 * @param heading without the mark that gave the role
 * @param marked whether the heading starts with {@code param:}, {@code metric:} or {@code ignore:}
 */
record Column(int index, Heading heading, Role role, boolean marked, boolean numeric) {
  private static final Pattern MARKED =
      Pattern.compile("(?i)(param|metric|ignore)(?:s|eter)? ?[:.] ?(.+)");
  private static final Pattern NUMBERED =
      Pattern.compile("(run|rep|repetition|trial|try|sample|r|t|time|run_?time|value)_?\\d+");

  static Column of(Sample sample, int index) {
    Heading heading = sample.heading(index);
    boolean numeric = sample.isNumeric(index);
    Matcher mark = MARKED.matcher(heading.name());
    if (mark.matches()) {
      Role role =
          switch (mark.group(1).toLowerCase(Locale.ROOT)) {
            case "param" -> Role.PARAMETER;
            case "metric" -> Role.METRIC;
            default -> Role.IGNORED;
          };
      return new Column(index, new Heading(mark.group(2), heading.unit()), role, true, numeric);
    }
    Matcher numbered = NUMBERED.matcher(heading.key());
    if (numbered.matches()) {
      // Repetitions side by side. Unless they say otherwise, runs are timed.
      String metric = numbered.group(1).equals("value") ? "value" : "time";
      return new Column(index, new Heading(metric, heading.unit()), Role.METRIC, false, numeric);
    }
    return new Column(index, heading, Role.of(heading), false, numeric);
  }

  String name() {
    return heading.name();
  }

  boolean is(Role other) {
    return role == other;
  }
}
