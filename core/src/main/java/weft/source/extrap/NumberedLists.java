package weft.source.extrap;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import weft.source.StudyPoint;
import weft.source.StudyReading;
import weft.source.StudySink;

/** The lists that the old JSON's measurements refer to by id. The new JSON has only parameters. */
final class NumberedLists {
  private final SortedMap<Double, String> parameters = new TreeMap<>();
  private final SortedMap<Double, String> callpaths = new TreeMap<>();
  private final SortedMap<Double, String> metrics = new TreeMap<>();
  private final SortedMap<Double, SortedMap<Double, Double>> coordinates = new TreeMap<>();
  private final Map<Double, StudyPoint> points = new HashMap<>();

  /** Reads a top-level member, if it is one of the lists. */
  void read(String key, JsonParser in) throws IOException {
    switch (key) {
      case "parameters" -> Json.elements(in, () -> readName(in, parameters));
      case "callpaths" -> Json.elements(in, () -> readName(in, callpaths));
      case "metrics" -> Json.elements(in, () -> readName(in, metrics));
      case "coordinates" -> Json.elements(in, () -> readCoordinate(in));
      default -> {}
    }
  }

  List<String> parameters() {
    return List.copyOf(parameters.values());
  }

  /** To be called between reading the lists and reading the measurements. */
  void declare(StudySink sink) {
    if (coordinates.isEmpty()) {
      return;
    }
    callpaths.values().forEach(sink::declareCallpath);
    metrics.values().forEach(sink::declareMetric);
    coordinates.forEach(
        (id, values) -> {
          if (values.size() == parameters.size()
              && values.values().stream().allMatch(Double::isFinite)) {
            StudyPoint point = new StudyPoint(parameters(), List.copyOf(values.values()));
            points.put(id, point);
            sink.declarePoint(point);
          }
        });
  }

  void readMeasurement(JsonParser in, StudyReading reading) throws IOException {
    long line = Json.line(in);
    Map<String, Double> fields = numbers(in);
    StudyPoint point = points.get(field(fields, "coordinate_id"));
    String callpath = callpaths.get(field(fields, "callpath_id"));
    String metric = metrics.get(field(fields, "metric_id"));
    if (point == null) {
      reading.skip(line, "its coordinate_id names no coordinate with a number for each parameter");
    } else if (callpath == null || metric == null) {
      reading.skip(line, "its " + (callpath == null ? "callpath" : "metric") + "_id is not listed");
    } else {
      reading.add(line, point, callpath, metric, field(fields, "value"));
    }
  }

  private static void readName(JsonParser in, Map<Double, String> names) throws IOException {
    if (in.currentToken() == JsonToken.VALUE_STRING) {
      names.put(names.size() + 1.0, in.getText());
      return;
    }
    Map<String, String> fields = new HashMap<>();
    Json.members(in, key -> fields.put(key, in.getValueAsString("")));
    double id = Json.number(fields.getOrDefault("id", ""));
    if (Double.isFinite(id) && fields.containsKey("name")) {
      names.put(id, fields.get("name"));
    }
  }

  private void readCoordinate(JsonParser in) throws IOException {
    SortedMap<Double, Double> values = new TreeMap<>();
    Json.members(
        in,
        key -> {
          if (key.equals("id") && Double.isFinite(Json.number(in))) {
            coordinates.put(Json.number(in), values);
          } else if (key.equals("parameter_value_pairs")) {
            Json.elements(
                in,
                () -> {
                  Map<String, Double> pair = numbers(in);
                  values.put(field(pair, "parameter_id"), field(pair, "parameter_value"));
                });
          }
        });
  }

  private static Map<String, Double> numbers(JsonParser in) throws IOException {
    Map<String, Double> fields = new HashMap<>();
    Json.members(in, key -> fields.put(key, Json.number(in)));
    return fields;
  }

  private static double field(Map<String, Double> fields, String key) {
    return fields.getOrDefault(key, Double.NaN);
  }
}
