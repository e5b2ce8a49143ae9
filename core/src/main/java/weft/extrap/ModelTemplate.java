package weft.extrap;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weft.extrap.Experiment.Result;
import weft.extrap.Experiment.SeriesKey;
import weft.fit.Scores;
import weft.source.Statistics;

/** A {@code --print} template, which is filled in for each model: by metric, then by call path. */
final class ModelTemplate implements Listing {
  private static final String KNOWN =
      "callpath, metric, model, parameters, points, measurements, smape, rss, rrss, re or ar2";
  private static final String MEASUREMENT = "({point}) Mean: {mean:.2E} Median: {median:.2E}";

  private final Function<Line, String> template;

  private record Line(Experiment experiment, Result result, @Nullable SeriesKey previous) {
    Stream<Point> points() {
      return experiment.points().stream().map(at -> new Point(experiment.parameters(), at));
    }

    Stream<Measured> measured() {
      return points()
          .flatMap(
              point ->
                  Stream.ofNullable(result.measured().get(point.at))
                      .map(statistics -> new Measured(point, statistics)));
    }
  }

  private record Point(List<String> parameters, List<Double> at) {
    Stream<Coordinate> coordinates() {
      return IntStream.range(0, at.size())
          .mapToObj(i -> new Coordinate(parameters.get(i), at.get(i)));
    }
  }

  private record Coordinate(String parameter, double value) {}

  private record Measured(Point point, Statistics statistics) {}

  ModelTemplate(String text) {
    template = Placeholder.compile(text, ModelTemplate::ofLine);
  }

  @Override
  public void write(Experiment experiment, Consumer<String> lines) {
    SeriesKey previous = null;
    for (String metric : experiment.metrics()) {
      for (String callpath : experiment.callpaths()) {
        Result result = experiment.results().get(new SeriesKey(callpath, metric));
        if (result != null) {
          lines.accept(template.apply(new Line(experiment, result, previous)));
          previous = result.key();
        }
      }
    }
  }

  /** Extra-P accepts a question mark before parameters and points, but prints them each time. */
  private static Function<Line, String> ofLine(Placeholder p) {
    return switch (p.name()) {
      case "callpath", "?callpath" -> name(p, SeriesKey::callpath);
      case "metric", "?metric" -> name(p, SeriesKey::metric);
      case "model" -> model(p);
      case "parameters", "?parameters" ->
          list(
              p,
              " ",
              "{parameter}",
              line -> line.experiment.parameters().stream(),
              ModelTemplate::ofParameter);
      case "points", "?points" -> list(p, " | ", "({point})", Line::points, ModelTemplate::ofPoint);
      case "measurements" -> list(p, "\n", MEASUREMENT, Line::measured, ModelTemplate::ofMeasured);
      case "smape" -> score(p, Scores::smape);
      case "rss" -> score(p, Scores::rss);
      case "rrss" -> score(p, Scores::relativeRss);
      case "re" -> score(p, Scores::relativeError);
      case "ar2" -> adjustedR2(p);
      default -> throw p.unknown(KNOWN);
    };
  }

  private static Function<Line, String> name(Placeholder p, Function<SeriesKey, String> part) {
    FormatSpec spec = p.spec();
    return line -> {
      String name = part.apply(line.result.key());
      boolean repeated = line.previous != null && part.apply(line.previous).equals(name);
      int length = name.codePointCount(0, name.length());
      return spec.of(repeated && p.name().startsWith("?") ? " ".repeat(length) : name);
    };
  }

  private static Function<Line, String> model(Placeholder p) {
    Notation notation =
        switch (p.options().strip()) {
          case "" -> Notation.PLAIN;
          case "python" -> Notation.PYTHON;
          case "latex" -> Notation.LATEX;
          default -> throw p.unknown("model, model:python or model:latex");
        };
    return line -> notation.of(line.result.model().formula());
  }

  private static Function<Line, String> score(Placeholder p, ToDoubleFunction<Scores> score) {
    return number(p, line -> score.applyAsDouble(line.result.model().scores()));
  }

  private static Function<Line, String> adjustedR2(Placeholder p) {
    Function<Line, String> score = score(p, Scores::adjustedR2);
    String ofConstant = p.spec().ofWhole(1);
    return line -> line.result.model().formula().terms().isEmpty() ? ofConstant : score.apply(line);
  }

  private static Function<String, String> ofParameter(Placeholder p) {
    if (!p.name().equals("parameter")) {
      throw p.unknown("parameter");
    }
    return p.spec()::of;
  }

  private static Function<Point, String> ofPoint(Placeholder p) {
    if (!p.name().equals("point")) {
      throw p.unknown("point");
    }
    return list(p, ", ", "{coordinate:.2E}", Point::coordinates, ModelTemplate::ofCoordinate);
  }

  private static Function<Coordinate, String> ofCoordinate(Placeholder p) {
    return switch (p.name()) {
      case "parameter" -> ofParameter(p).compose(Coordinate::parameter);
      case "coordinate" -> number(p, Coordinate::value);
      default -> throw p.unknown("parameter or coordinate");
    };
  }

  private static Function<Measured, String> ofMeasured(Placeholder p) {
    return switch (p.name()) {
      case "point" -> ofPoint(p).compose(Measured::point);
      case "mean" -> number(p, measured -> measured.statistics.mean());
      case "median" -> number(p, measured -> measured.statistics.median());
      case "std" -> number(p, measured -> measured.statistics.deviation());
      case "min" -> number(p, measured -> measured.statistics.minimum());
      case "max" -> number(p, measured -> measured.statistics.maximum());
      default -> throw p.unknown("point, mean, median, std, min or max");
    };
  }

  private static <T> Function<T, String> number(Placeholder p, ToDoubleFunction<T> value) {
    FormatSpec spec = p.spec();
    return subject -> spec.of(value.applyAsDouble(subject));
  }

  private static <T, I> Function<T, String> list(
      Placeholder p,
      String usualSeparator,
      String usualFormat,
      Function<T, Stream<I>> items,
      Function<Placeholder, Function<I, String>> meaning) {
    String separator = p.option("sep", usualSeparator);
    Function<I, String> item = Placeholder.compile(p.option("format", usualFormat), meaning);
    return subject -> items.apply(subject).map(item).collect(Collectors.joining(separator));
  }
}
