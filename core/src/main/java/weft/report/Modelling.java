package weft.report;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import weft.fit.Modeler;
import weft.run.Dataset;
import weft.scaling.Point;
import weft.scaling.Reduce;
import weft.scaling.Selection;
import weft.scaling.SeriesName;
import weft.scaling.Study;

/**
 * How the report models a scaling study.
 *
 * @param points to predict; with none, a multiple of the largest scale
 * @param stated how the values of series of measurements were reduced, where that is known
 */
public record Modelling(
    Selection selection, List<Point> points, Modeler modeler, Map<SeriesName, Reduce> stated) {
  public static final Modelling DEFAULT =
      new Modelling(Selection.ALL, List.of(), Modeler.weft(), Map.of());

  /** Whether the user expects models, so that an input without any is an error. */
  boolean isAskedFor() {
    return !points.isEmpty() || !selection.equals(Selection.ALL);
  }

  Study study(Dataset data) {
    Set<String> named =
        points.stream().flatMap(point -> point.names().stream()).collect(Collectors.toSet());
    return Study.of(data, selection, named, stated);
  }
}
