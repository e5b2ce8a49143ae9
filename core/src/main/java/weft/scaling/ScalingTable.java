package weft.scaling;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.fit.Measurement;
import weft.fit.Modeler;
import weft.fit.Prediction;
import weft.fit.Series;

/** Speedup, efficiency and cost of a job by scale, relative to the smallest scale measured. */
public final class ScalingTable {
  private static final double SECONDS_PER_HOUR = 3600;

  /** An efficiency that equals the wanted one must not miss it by rounding. */
  private static final double ROUNDING = 1e-9;

  /** Whether the problem stays the same, or grows with the scale. */
  public enum Kind {
    STRONG,
    WEAK
  }

  /**
   * One scale, measured or predicted.
   *
   * @param speedup in weak scaling, that of the work done in a second; null unless the time is
   *     positive, as the efficiencies are
   * @param interval null for a measured row
   */
  public record Row(
      double scale,
      double timeS,
      @Nullable Double speedup,
      @Nullable Double efficiency,
      double nodes,
      double nodeHours,
      @Nullable Interval interval) {}

  /** The 90% interval of a predicted row. */
  public record Interval(
      double lowS, double highS, @Nullable Double lowEfficiency, @Nullable Double highEfficiency) {}

  /**
   * The largest scale that keeps an efficiency.
   *
   * @param measured the largest measured scale that does
   * @param open the model keeps it at {@code scale} and was followed no further
   */
  public record Limit(double scale, double measured, boolean open) {}

  private final Kind kind;
  private final Fitted fitted;
  private final String parameter;
  private final Point others;
  private final Nodes nodes;
  private final NavigableMap<Double, Double> measured = new TreeMap<>();

  /**
   * Models the run time of the study.
   *
   * @param others values for the parameters besides the scale, if the study varies any
   * @throws WeftException if no one series is the run time, or it was not measured at {@code
   *     others}
   */
  public ScalingTable(
      Study study, Modeler modeler, Kind kind, Point others, OptionalInt ranksPerNode) {
    this.kind = kind;
    this.others = others;
    parameter = study.parameters().scale();
    nodes = new Nodes(study, ranksPerNode);
    Measured time = RunTime.of(study);
    Series series = time.series();
    for (Measurement each : series.measurements()) {
      Point point = Point.of(series.parameters(), each.point());
      if (point.names().contains(parameter)) {
        double scale = point.get(parameter);
        if (others.with(parameter, scale).coordinates(point.names()).equals(each.point())) {
          measured.put(scale, each.mean());
        }
      }
    }
    if (measured.isEmpty()) {
      throw new WeftException(
          "%s was not measured at %s; choose values that were".formatted(time.name(), others));
    }
    if (measured.firstKey() <= 0 || measured.firstEntry().getValue() <= 0) {
      throw new WeftException(
          "%s is %s at %s=%s; speedup needs a scale and a time above 0 to start from"
              .formatted(
                  time.name(),
                  Point.text(measured.firstEntry().getValue()),
                  parameter,
                  Point.text(measured.firstKey())));
    }
    fitted = Fitted.all(List.of(time), modeler).get(0);
  }

  public Fitted fitted() {
    return fitted;
  }

  public List<NextPoints> advice() {
    return NextPoints.of(List.of(fitted.measured()));
  }

  /** What the node hours rest on, as a sentence without its full stop. */
  public String nodeBasis() {
    return nodes.basis();
  }

  /** The measured scales and the {@code predicted} ones, ascending. */
  public List<Row> rows(List<Double> predicted) {
    List<Row> rows = new ArrayList<>();
    measured.forEach((scale, time) -> rows.add(row(scale, time, null)));
    for (double scale : predicted.stream().distinct().toList()) {
      Prediction time = predict(scale);
      Interval interval =
          new Interval(
              time.low(),
              time.high(),
              efficiency(scale, time.high()),
              efficiency(scale, time.low()));
      rows.add(row(scale, time.value(), interval));
    }
    rows.sort(Comparator.comparingDouble(Row::scale));
    return List.copyOf(rows);
  }

  /** Measurements decide where there are some; the model, between and beyond them. */
  public Limit limit(double wanted) {
    double last =
        measured.entrySet().stream()
            .filter(each -> keeps(wanted, each.getKey(), each.getValue()))
            .mapToDouble(each -> each.getKey())
            .max()
            .orElse(measured.firstKey());
    if (measured.size() == 1) {
      return new Limit(last, last, true);
    }
    Double next = measured.higherKey(last);
    double reach = next == null ? Crossing.REACH * last : next;
    boolean whole = Crossing.allWhole(measured.keySet());
    OptionalDouble loses =
        Crossing.first(
            last,
            reach,
            whole,
            scale ->
                (next != null && scale >= next) || !keeps(wanted, scale, predict(scale).value()));
    return new Limit(
        loses.isEmpty() ? reach : loses.getAsDouble() - (whole ? 1 : 0), last, loses.isEmpty());
  }

  /** As {@link Fitted#openGrowth}. */
  public Optional<String> openGrowth(double scale) {
    return fitted.openGrowth(predict(scale));
  }

  private boolean keeps(double wanted, double scale, double time) {
    Double efficiency = efficiency(scale, time);
    return efficiency != null && efficiency >= wanted - ROUNDING;
  }

  private Prediction predict(double scale) {
    return fitted.predict(others.with(parameter, scale));
  }

  private Row row(double scale, double time, @Nullable Interval interval) {
    double count = nodes.at(scale);
    return new Row(
        scale,
        time,
        speedup(scale, time),
        efficiency(scale, time),
        count,
        count * time / SECONDS_PER_HOUR,
        interval);
  }

  private @Nullable Double speedup(double scale, double time) {
    double work = kind == Kind.STRONG ? 1 : scale / measured.firstKey();
    return time > 0 ? work * measured.firstEntry().getValue() / time : null;
  }

  private @Nullable Double efficiency(double scale, double time) {
    Double speedup = speedup(scale, time);
    return speedup == null ? null : speedup * measured.firstKey() / scale;
  }
}
