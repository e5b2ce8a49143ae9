package weft.source.extrap;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.source.InputFile;
import weft.source.StudyPoint;
import weft.source.StudyReading;
import weft.source.StudySink;
import weft.units.Human;

/**
 * Reads Extra-P's text format. A DATA line is tied to its point by its position alone, so a faulty
 * line is a failure, and is skipped only above and below all others.
 */
final class TextReader {
  static final Set<String> KEYWORDS = Set.of("PARAMETER", "POINTS", "METRIC", "REGION", "DATA");

  private static final String EXPECTED = "write the lines PARAMETER, POINTS, REGION, METRIC, DATA";
  private static final Pattern BETWEEN_VALUES = Pattern.compile("[,;]? |[,;]$|;");
  private static final Pattern NOT_FINITE = Pattern.compile("(?i)[-+]?(nan|inf|infinity)");

  private final InputFile file;
  private final StudySink sink;
  private final StudyReading reading;
  private final List<String> names = new ArrayList<>();
  private final List<StudyPoint> points = new ArrayList<>();
  private String callpath = StudySink.ROOT;
  private String metric = "";
  private int position;
  private long line;
  private long lastDataLine;
  private long shortSeries;
  private long firstShortLine;
  private @Nullable WeftException unlessLast;

  TextReader(InputFile file, StudySink sink) {
    this.file = file;
    this.sink = sink;
    this.reading = new StudyReading(file, sink);
  }

  /** A line's first word, in upper case. */
  static String keyword(String line) {
    return line.split("\\s", 2)[0].toUpperCase(Locale.ROOT);
  }

  void read() {
    try (Lines lines = new Lines(file)) {
      try {
        for (String text = lines.next(); text != null; text = lines.next()) {
          line = lines.number();
          if (!text.isEmpty() && !text.startsWith("#")) {
            readLine(StringUtils.normalizeSpace(text));
          }
        }
      } catch (IOException e) {
        reading.breakOff(lines.number(), e);
      }
    } catch (IOException e) {
      throw WeftException.cannot("read", file.path(), e);
    }
    endSeries();
    reading.finish(EXPECTED);
    if (shortSeries > 0) {
      sink.warn(
          "%s: %s series with fewer DATA lines than points, the first ending in line %d; they are taken to lack the last points"
              .formatted(file.name(), Human.count(shortSeries), firstShortLine));
    }
  }

  private void readLine(String text) {
    String keyword = keyword(text);
    String rest = StringUtils.substringAfter(text, ' ');
    if (!KEYWORDS.contains(keyword)) {
      String cause = StudyReading.quote(text) + " starts with no keyword";
      reading.skip(line, cause);
      if (!names.isEmpty() && unlessLast == null) {
        unlessLast = reading.failure(line, cause + "; " + EXPECTED + ", or # before a comment");
      }
      return;
    }
    if (unlessLast != null) {
      throw unlessLast;
    }
    switch (keyword) {
      case "PARAMETER" -> readParameters(rest);
      case "POINTS" -> readPoints(rest);
      case "METRIC" -> {
        endSeries();
        metric = rest;
        sink.declareMetric(metric);
      }
      case "REGION" -> {
        endSeries();
        callpath = rest;
        sink.declareCallpath(callpath);
      }
      default -> readData(rest);
    }
  }

  private void readParameters(String text) {
    for (String name : BETWEEN_VALUES.splitAsStream(text).toList()) {
      if (name.isEmpty() || names.contains(name) || !points.isEmpty()) {
        throw reading.failure(line, "name each parameter once, above all POINTS");
      }
      names.add(name);
    }
  }

  private void readPoints(String text) {
    if (names.isEmpty()) {
      throw reading.failure(line, "POINTS has no PARAMETER line above it; add one");
    }
    boolean brackets = text.contains("(");
    for (String group : brackets ? text.split("[()]") : BETWEEN_VALUES.split(text)) {
      String inner = StringUtils.strip(group, " ,;");
      if (inner.isEmpty()) {
        continue;
      }
      List<Double> values = numbers(names.size() > 1 ? commasAsBlanks(inner) : inner);
      if (values.size() != names.size() || !values.stream().allMatch(Double::isFinite)) {
        throw reading.failure(
            line,
            "the point %s does not fit the parameters; write each as ( %s )"
                .formatted(StudyReading.quote(inner), String.join(" ", names)));
      }
      points.add(new StudyPoint(names, values));
      sink.declarePoint(points.get(points.size() - 1));
    }
  }

  private static String commasAsBlanks(String point) {
    return point.contains(" ") ? point : point.replace(',', ' ');
  }

  private void readData(String text) {
    if (position >= points.size()) {
      throw reading.failure(
          line,
          "more DATA lines than the %s; list each point under POINTS, and start each series with REGION or METRIC"
              .formatted(Human.count(points.size(), "point")));
    }
    StudyPoint point = points.get(position++);
    lastDataLine = line;
    if (text.isEmpty()) {
      reading.skip(line, "DATA has no value");
      return;
    }
    numbers(text).forEach(value -> reading.add(line, point, callpath, metric, value));
  }

  private List<Double> numbers(String text) {
    List<Double> numbers = new ArrayList<>();
    for (String word : BETWEEN_VALUES.splitAsStream(text).toList()) {
      double number = Json.number(word);
      if (Double.isNaN(number) && !NOT_FINITE.matcher(word).matches()) {
        throw reading.failure(
            line,
            StudyReading.quote(word) + " is no number; write 1234.5, with blanks between numbers");
      }
      numbers.add(number);
    }
    return numbers;
  }

  private void endSeries() {
    if (position > 0 && position < points.size() && shortSeries++ == 0) {
      firstShortLine = lastDataLine;
    }
    position = 0;
  }
}
