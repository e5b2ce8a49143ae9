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
  private static final Pattern TIMED =
      Pattern.compile("(?i)(.+(?<!per)_)([mun]s|[mun]sec|minutes|mins|hours|h)");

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

  /** As a metric: a name that ends in a unit of time gets seconds, as its values will. */
  Column inSeconds() {
    Matcher timed = TIMED.matcher(name());
    if (!timed.matches() || !heading.unit().isEmpty()) {
      return this;
    }
    Heading seconds = new Heading(timed.group(1) + "s", timed.group(2));
    return new Column(index, seconds, role, marked, numeric);
  }

  /** Without blanks, so that it can be typed in a command. */
  String name() {
    return heading.name().replace(' ', '_');
  }

  boolean is(Role other) {
    return role == other;
  }
}
