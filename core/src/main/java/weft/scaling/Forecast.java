package weft.scaling;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import weft.WeftException;
import weft.fit.Modeler;

/**
 * The models of a study, ranked, and what follows from them.
 *
 * @param points those that predictions were asked for
 * @param target the one of them with the largest scale; without any, the largest values measured
 * @param models by metric, and within it by cost at the target
 * @param storageWall empty if the study does not tell I/O time from other time
 * @param advice empty if the points suffice
 */
public record Forecast(
    Parameters parameters,
    List<Point> points,
    Point target,
    List<Ranked> models,
    Optional<StorageWall> storageWall,
    List<NextPoints> advice) {

  public static Forecast of(Study study, Modeler modeler, List<Point> points) {
    return of(study, modeler, points, List.of());
  }

  /**
   * Models the study and predicts the points.
   *
   * @param io patterns for the call paths that are I/O; none to tell them by their names
   * @throws WeftException if {@link Parameters#objectionTo} a point is raised
   */
  public static Forecast of(Study study, Modeler modeler, List<Point> asked, List<String> io) {
    Parameters parameters = study.parameters();
    List<Point> points = asked.stream().map(parameters::spelled).toList();
    for (Point point : points) {
      Optional<String> objection = parameters.objectionTo(point);
      if (objection.isPresent()) {
        throw new WeftException("cannot predict " + point + ": " + objection.get());
      }
    }
    Point target =
        points.stream()
            .sorted(Comparator.comparingDouble(point -> point.get(parameters.scale())))
            .reduce((earlier, later) -> later)
            .orElse(parameters.largest());
    List<Fitted> fitted = Fitted.all(study.series(), modeler);
    return new Forecast(
        parameters,
        points,
        target,
        new Ranking(parameters, points, target).of(fitted),
        TimeSplit.of(study, io).map(split -> StorageWall.of(split, fitted, modeler, study, target)),
        NextPoints.of(study.series()));
  }
}
