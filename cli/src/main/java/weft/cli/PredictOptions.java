package weft.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import weft.fit.Modeler;
import weft.scaling.Parameters;
import weft.scaling.Point;

/** The options of the commands that fit models and predict from them. */
final class PredictOptions {
  enum Method {
    WEFT,
    BASIC
  }

  @Spec private CommandSpec spec;

  @Option(
      names = "--predict",
      paramLabel = "p=N[,NAME=N...]",
      converter = StudyOptions.PointConverter.class,
      order = 10,
      description = "Predict this point, with a 90%% interval. Repeatable.")
  private List<Point> points = new ArrayList<>();

  @Option(
      names = "--modeler",
      paramLabel = "weft|basic",
      order = 11,
      description = "The method of finding models; basic is Extra-P's.")
  private Method method = Method.WEFT;

  List<Point> points() {
    return points;
  }

  Modeler modeler() {
    return method == Method.WEFT ? Modeler.weft() : Modeler.basic();
  }

  String modelerName() {
    return method.name().toLowerCase(Locale.ROOT);
  }

  /** Refuses points that do not suit the study, and warns of values that have no effect. */
  void check(List<Point> asked, Parameters parameters, InputOptions input) {
    for (Point point : asked) {
      Optional<String> objection = parameters.objectionTo(parameters.spelled(point));
      if (objection.isPresent()) {
        throw new ParameterException(
            spec.commandLine(), "--predict " + point + ": " + objection.get());
      }
    }
    input.report(
        asked.stream()
            .flatMap(each -> parameters.ignoredIn(parameters.spelled(each)).stream())
            .distinct()
            .toList());
  }
}
