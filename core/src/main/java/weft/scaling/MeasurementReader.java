package weft.scaling;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import weft.WeftException;
import weft.run.Dataset;

/** Reads the table of measurements. Names and points are shared, since there may be millions. */
final class MeasurementReader {
  private final ObjectMapper json = new ObjectMapper();
  private final Map<SeriesName, SeriesName> names = new HashMap<>();
  private final Map<String, Point> points = new HashMap<>();

  private MeasurementReader() {}

  static Map<SourceKey, List<Reading>> bySource(Dataset data) {
    MeasurementReader reader = new MeasurementReader();
    Map<SourceKey, List<Reading>> all = new HashMap<>();
    data.query(
        row -> {
          while (row.next()) {
            all.computeIfAbsent(
                    new SourceKey(row.getString(1), row.getInt(2)), key -> new ArrayList<>())
                .add(
                    reader.reading(
                        new SeriesName(row.getString(3), row.getString(4)),
                        row.getString(5),
                        row.getDouble(6)));
          }
        },
        """
        SELECT run, source_id, callpath, metric, params, value
        FROM measurements WHERE isfinite(value)
        """);
    return all;
  }

  private Reading reading(SeriesName name, String params, double value) {
    SeriesName shared = Objects.requireNonNullElse(names.putIfAbsent(name, name), name);
    return new Reading(shared, points.computeIfAbsent(params, this::point), value, null);
  }

  private Point point(String params) {
    try {
      return Point.of(json.readTree(params));
    } catch (JsonProcessingException e) {
      throw new WeftException(
          "a measurement's params are not JSON: " + params + "; import the files again", e);
    }
  }
}
