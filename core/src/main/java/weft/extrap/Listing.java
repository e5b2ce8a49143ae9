package weft.extrap;

import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weft.extrap.Experiment.Result;
import weft.extrap.Experiment.SeriesKey;
import weft.fit.Scores;
import weft.source.Statistics;

/** One value of Extra-P's {@code --print}. */
public interface Listing {
  /** Gives the lines, without their ends. A template may put line breaks within one. */
  void write(Experiment experiment, Consumer<String> lines);

  /**
   * A preset in any letter case, or else a template.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  static Listing parse(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "all" -> all(Notation.PLAIN);
      case "all-python" -> all(Notation.PYTHON);
      case "all-latex" -> all(Notation.LATEX);
      case "functions" -> functions(Notation.PLAIN);
      case "functions-python" -> functions(Notation.PYTHON);
      case "functions-latex" -> functions(Notation.LATEX);
      case "callpaths" -> (experiment, lines) -> experiment.callpaths().forEach(lines);
      case "metrics" -> (experiment, lines) -> experiment.metrics().forEach(lines);
      case "parameters" -> (experiment, lines) -> experiment.parameters().forEach(lines);
      default -> new ModelTemplate(text);
    };
  }

  private static Listing functions(Notation notation) {
    return (experiment, lines) ->
        experiment.results().values().forEach(r -> lines.accept(notation.of(r.model().formula())));
  }

  private static Listing all(Notation notation) {
    return (experiment, lines) -> {
      for (String callpath : experiment.callpaths()) {
        lines.accept("Callpath: " + callpath);
        for (String metric : experiment.metrics()) {
          lines.accept("\tMetric: " + metric);
          Result result = experiment.results().get(new SeriesKey(callpath, metric));
          points(experiment, result, line -> lines.accept("\t\t" + line));
          model(result, notation).forEach(line -> lines.accept("\t\t" + line));
        }
      }
    };
  }

  /** A series that was never measured has zeros, as in Extra-P. */
  private static void points(
      Experiment experiment, @Nullable Result result, Consumer<String> lines) {
    for (List<Double> point : experiment.points()) {
      Statistics at = result == null ? new Statistics(0, 0, 0, 0, 0) : result.measured().get(point);
      if (at != null) {
        String where = point.stream().map(PythonNumber::brief).collect(Collectors.joining(","));
        lines.accept(
            "Measurement point: ("
                + where
                + (") Mean: " + PythonNumber.brief(at.mean()))
                + (" Median: " + PythonNumber.brief(at.median())));
      }
    }
  }

  private static List<String> model(@Nullable Result result, Notation notation) {
    Scores scores = result == null ? new Scores(0, 0, 0, 0, 0) : result.model().scores();
    return List.of(
        "Model: " + (result == null ? "None" : notation.of(result.model().formula())),
        "RSS: " + PythonNumber.brief(scores.rss()),
        "Adjusted R^2: " + PythonNumber.brief(scores.adjustedR2()));
  }
}
