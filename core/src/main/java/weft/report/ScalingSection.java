package weft.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weft.fit.Model;
import weft.fit.Prediction;
import weft.scaling.Fitted;
import weft.scaling.Forecast;
import weft.scaling.Parameters;
import weft.scaling.Point;
import weft.scaling.Ranked;
import weft.scaling.Study;

/** The models of a scaling study, with their points and intervals. It has no time axis. */
final class ScalingSection {
  /** Without a point from the user, costs are ranked at this multiple of the largest scale. */
  private static final int DEFAULT_STRETCH = 8;

  private static final int MAX_SERIES = 3000;
  private static final int MAX_BYTES = 4_000_000;

  record Scaling(String target, boolean severalJobs, List<Axis> axes, List<Metric> metrics) {}

  record Axis(String name, List<Double> grid, List<Cut> cuts) {}

  /** {@code wall} is the storage wall's scale, in the one cut for which it was sought. */
  record Cut(String label, @Nullable Double wall) {}

  /** {@code count} is of all its call paths, of which {@code lines} may be only some. */
  record Metric(String name, int count, List<Line> lines) {}

  /** {@code curves} are by axis, then by cut. */
  record Line(
      String callpath,
      @Nullable Integer rank,
      String reduce,
      String formula,
      @Nullable String doubt,
      @Nullable String openGrowth,
      boolean growsFaster,
      Prediction cost,
      List<List<@Nullable ScalingCurve>> curves) {}

  private final Forecast forecast;
  private final List<ScalingAxis> axes;

  private ScalingSection(Forecast forecast) {
    this.forecast = forecast;
    axes = ScalingAxis.of(forecast);
  }

  static Section.Content of(Study study, Modelling modelling, boolean severalJobs) {
    List<Point> points = modelling.points().isEmpty() ? defaultPoints(study) : modelling.points();
    Forecast forecast = Forecast.of(study, modelling.modeler(), points);
    ScalingSection section = new ScalingSection(forecast);
    Scaling data =
        new Scaling(
            forecast.target().toString(),
            severalJobs,
            section.axes.stream().map(section::axis).toList(),
            section.metrics());
    return new Section.Content("scaling", "Scaling", ScalingFindings.of(study, forecast), data);
  }

  /** Whether any series was measured at more than one point. */
  static boolean varies(Study study) {
    return study.series().stream().anyMatch(each -> each.series().measurements().size() > 1);
  }

  private static List<Point> defaultPoints(Study study) {
    Parameters parameters = study.parameters();
    double scale = DEFAULT_STRETCH * parameters.largest().get(parameters.scale());
    Point point = parameters.largest().with(parameters.scale(), scale);
    boolean possible = Double.isFinite(scale) && parameters.objectionTo(point).isEmpty();
    return varies(study) && possible ? List.of(point) : List.of();
  }

  private Axis axis(ScalingAxis axis) {
    List<Cut> cuts =
        axis.cuts().stream().map(cut -> new Cut(cut.toString(), wall(axis, cut))).toList();
    return new Axis(axis.name(), axis.grid(), cuts);
  }

  private @Nullable Double wall(ScalingAxis axis, Point cut) {
    return forecast
        .storageWall()
        .filter(wall -> wall.parameter().equals(axis.name()))
        .filter(wall -> forecast.target().with(cut).equals(forecast.target()))
        .filter(wall -> wall.scale().orElse(wall.smallest()) > wall.smallest())
        .map(wall -> wall.scale().getAsDouble())
        .orElse(null);
  }

  private List<Metric> metrics() {
    List<Ranked> models = forecast.models();
    Map<Integer, Line> kept = new HashMap<>();
    long bytes = 0;
    for (int index : byImportance(models)) {
      Line line = line(models.get(index));
      bytes +=
          PageJson.of(new Metric(metricOf(models.get(index)), 0, List.of(line)))
              .getBytes(UTF_8)
              .length;
      if (bytes > MAX_BYTES) {
        break;
      }
      kept.put(index, line);
    }
    Map<String, List<Line>> lines = new LinkedHashMap<>();
    Map<String, Integer> counts = new HashMap<>();
    for (int i = 0; i < models.size(); i++) {
      String metric = metricOf(models.get(i));
      counts.merge(metric, 1, Integer::sum);
      if (kept.containsKey(i)) {
        lines.computeIfAbsent(metric, key -> new ArrayList<>()).add(kept.get(i));
      }
    }
    return lines.entrySet().stream()
        .map(
            each ->
                new Metric(each.getKey(), counts.getOrDefault(each.getKey(), 0), each.getValue()))
        .toList();
  }

  /** Metrics take turns, and within each the costliest alternate with those that grow faster. */
  private static List<Integer> byImportance(List<Ranked> models) {
    Map<String, Integer> flagged = new HashMap<>();
    int[] turn = new int[models.size()];
    for (int i = 0; i < turn.length; i++) {
      Ranked model = models.get(i);
      Integer rank = model.rank();
      turn[i] =
          model.growsFaster()
              ? flagged.merge(metricOf(model), 1, Integer::sum)
              : rank == null ? 0 : rank;
    }
    return IntStream.range(0, turn.length)
        .boxed()
        .sorted(Comparator.comparingInt(i -> turn[i]))
        .limit(MAX_SERIES)
        .toList();
  }

  private Line line(Ranked ranked) {
    Fitted fitted = ranked.fitted();
    Model model = fitted.model();
    List<List<@Nullable ScalingCurve>> curves = new ArrayList<>();
    for (ScalingAxis axis : axes) {
      List<@Nullable ScalingCurve> byCut = new ArrayList<>();
      axis.cuts().forEach(cut -> byCut.add(ScalingCurve.of(fitted, axis, cut)));
      curves.add(byCut);
    }
    return new Line(
        fitted.name().callpath(),
        ranked.rank(),
        fitted.measured().reduceLabel(),
        model.text(),
        model.doubt().orElse(null),
        ranked.openGrowth().orElse(null),
        ranked.growsFaster(),
        ranked.cost(),
        curves);
  }

  private static String metricOf(Ranked model) {
    return model.fitted().name().metric();
  }
}
