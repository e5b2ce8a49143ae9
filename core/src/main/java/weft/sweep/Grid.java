package weft.sweep;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The values of each parameter. */
public record Grid(Map<String, List<String>> values) {
  static final String NAME = "[A-Za-z_][A-Za-z0-9_]{0,31}";
  static final int MOST_JOBS = 100_000;

  private static final Pattern NUMBER =
      Pattern.compile("-?(\\d{1,18}(\\.\\d{1,18})?|\\.\\d{1,18})([eE][-+]?\\d{1,2})?");

  /**
   * From options such as {@code p=1,2,4}.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static Grid parse(List<String> options) {
    Map<String, List<String>> values = new LinkedHashMap<>();
    long points = 1;
    for (String option : options) {
      String[] sides = option.split("=", 2);
      if (sides.length < 2 || !sides[0].matches(NAME)) {
        throw new IllegalArgumentException(
            "--param %s: expected a name of letters and digits, then = and a number"
                .formatted(option));
      }
      List<String> numbers = numbers(option, sides[1]);
      if (values.put(sides[0], numbers) != null) {
        throw new IllegalArgumentException("--param %s is given twice".formatted(sides[0]));
      }
      if ((points *= numbers.size()) > MOST_JOBS) {
        throw new IllegalArgumentException("the parameters make over " + MOST_JOBS + " points");
      }
    }
    return new Grid(values);
  }

  /** Every combination, with the last parameter changing fastest. */
  public List<Point> points() {
    List<Point> points = List.of(new Point(Map.of()));
    for (var parameter : values.entrySet()) {
      List<Point> longer = new ArrayList<>();
      for (Point point : points) {
        for (String value : parameter.getValue()) {
          Map<String, String> all = new LinkedHashMap<>(point.values());
          all.put(parameter.getKey(), value);
          longer.add(new Point(all));
        }
      }
      points = longer;
    }
    return points;
  }

  private static List<String> numbers(String option, String list) {
    List<String> numbers = Stream.of(list.split(",", -1)).map(String::strip).toList();
    for (String number : numbers) {
      if (!NUMBER.matcher(number).matches()) {
        throw new IllegalArgumentException(
            "--param %s: '%s' is not a plain number, such as 64 or 0.5".formatted(option, number));
      }
    }
    if (numbers.stream().map(Point::plain).distinct().count() < numbers.size()) {
      throw new IllegalArgumentException("--param %s has a value twice".formatted(option));
    }
    return numbers;
  }
}
