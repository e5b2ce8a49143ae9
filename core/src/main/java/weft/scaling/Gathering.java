package weft.scaling;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.fit.Measurement;
import weft.fit.Series;

/** Gathers the readings of one series by point, and refuses those that do not go together. */
final class Gathering {
  private final Reading first;
  private final Map<Point, List<Double>> values = new LinkedHashMap<>();
  private @Nullable Reduce reduce;

  /** {@code stated} is how those of the values that are given as they are were reduced. */
  Gathering(Reading first, @Nullable Reduce stated) {
    this.first = first;
    reduce = stated;
  }

  void add(Reading reading) {
    Reduce own = reading.reduce();
    if (own != null && reduce != null && own != reduce) {
      throw new WeftException(
          "%s is the %s over ranks in one input and the %s in another; choose one with --reduce"
              .formatted(reading.name(), reduce.label(), own.label()));
    }
    reduce = own == null ? reduce : own;
    values.computeIfAbsent(reading.point(), this::newPoint).add(reading.value());
  }

  Set<Point> points() {
    return values.keySet();
  }

  /** All series share the lists in {@code coordinates}. The values are given up, to free them. */
  Measured finish(Parameters parameters, Map<Point, List<Double>> coordinates, boolean sumOnly) {
    List<String> names = new ArrayList<>(parameters.modelled());
    names.retainAll(first.point().names());
    List<Measurement> measurements = new ArrayList<>();
    values.forEach(
        (point, repeated) ->
            measurements.add(
                new Measurement(
                    coordinates.computeIfAbsent(point, key -> key.coordinates(names)), repeated)));
    values.clear();
    return new Measured(first.name(), reduce, sumOnly, new Series(names, measurements));
  }

  private List<Double> newPoint(Point point) {
    if (!point.names().equals(first.point().names())) {
      throw new WeftException(
          ("%s is measured at %s and at %s, which have different parameters; label all runs"
                  + " alike, or model them apart")
              .formatted(first.name(), first.point(), point));
    }
    return new ArrayList<>();
  }
}
