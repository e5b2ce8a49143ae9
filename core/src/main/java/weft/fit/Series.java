package weft.fit;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import weft.WeftException;

/**
 * One quantity measured at several points. Construction sorts the points, joins the repetitions of
 * equal points and drops what is not a finite number, so {@link #measurements} may be empty.
 */
public record Series(List<String> parameters, List<Measurement> measurements) {
  /** The most parameters that may vary within a series. Others may be present but fixed. */
  public static final int MAX_PARAMETERS = 4;

  public Series {
    parameters = List.copyOf(parameters);
    measurements = normalised(parameters, measurements);
  }

  /** The distinct coordinates of one parameter, ascending. */
  public List<Double> coordinates(int parameter) {
    return measurements.stream().map(m -> m.point().get(parameter)).distinct().sorted().toList();
  }

  private static List<Measurement> normalised(List<String> parameters, List<Measurement> given) {
    Map<List<Double>, List<Double>> byPoint = new TreeMap<>(Series::compare);
    for (Measurement measurement : given) {
      List<Double> point = measurement.point();
      if (point.size() != parameters.size()) {
        throw new WeftException(
            "the point " + point + " needs one coordinate for each of " + parameters);
      }
      List<Double> values = new ArrayList<>(measurement.values());
      values.removeIf(value -> !Double.isFinite(value));
      if (!values.isEmpty() && point.stream().allMatch(Double::isFinite)) {
        // Adding zero turns -0.0 into 0.0, which Double tells apart.
        List<Double> key = point.stream().map(x -> x + 0.0).toList();
        byPoint.computeIfAbsent(key, p -> new ArrayList<>()).addAll(values);
      }
    }
    List<Measurement> joined = new ArrayList<>();
    byPoint.forEach((point, values) -> joined.add(new Measurement(point, values)));
    return List.copyOf(joined);
  }

  private static int compare(List<Double> a, List<Double> b) {
    int order = 0;
    for (int i = 0; order == 0 && i < a.size(); i++) {
      order = Double.compare(a.get(i), b.get(i));
    }
    return order;
  }
}
