package weft.scaling;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import weft.WeftException;
import weft.run.Dataset;

/** Reads the table of measurements, with the series in the order of the input. */
final class MeasurementReader {
  // There may be millions of values, and text is slow to fetch. So a series is one row, in which
  // each point is an index into POINTS. The database is slow to sort so many short lists.
  private static final String POINTS = "SELECT DISTINCT params FROM measurements ORDER BY params";
  private static final String SERIES =
      """
      WITH points AS (SELECT params, (row_number() OVER (ORDER BY params) - 1)::INTEGER AS point FROM (%s)),
      numbered AS (SELECT *, row_number() OVER () AS n FROM measurements WHERE isfinite(value))
      SELECT run, source_id, callpath, metric, list(point), list(value), list(n)
      FROM numbered JOIN points USING (params)
      GROUP BY run, source_id, callpath, metric ORDER BY min(n)
      """
          .formatted(POINTS);

  private MeasurementReader() {}

  static Map<SourceKey, List<Reading>> bySource(Dataset data) {
    ObjectMapper json = new ObjectMapper();
    List<Point> points = data.list(String.class, POINTS).stream().map(p -> point(json, p)).toList();
    Map<SourceKey, List<Reading>> all = new HashMap<>();
    if (!points.isEmpty()) {
      data.query(rows -> read(rows, points, all), SERIES);
    }
    return all;
  }

  private static void read(ResultSet row, List<Point> points, Map<SourceKey, List<Reading>> all)
      throws SQLException {
    while (row.next()) {
      SourceKey source = new SourceKey(row.getString(1), row.getInt(2));
      List<Reading> readings = all.computeIfAbsent(source, key -> new ArrayList<>());
      SeriesName name = new SeriesName(row.getString(3), row.getString(4));
      Object[] indices = (Object[]) row.getArray(5).getArray();
      Object[] values = (Object[]) row.getArray(6).getArray();
      Object[] places = (Object[]) row.getArray(7).getArray();
      Integer[] order = new Integer[places.length];
      Arrays.setAll(order, i -> i);
      Arrays.sort(order, Comparator.comparingLong(i -> (Long) places[i]));
      for (int i : order) {
        readings.add(new Reading(name, points.get((Integer) indices[i]), (Double) values[i], null));
      }
    }
  }

  private static Point point(ObjectMapper json, String params) {
    try {
      return Point.of(json.readTree(params));
    } catch (JsonProcessingException e) {
      throw new WeftException(
          "a measurement's params are not JSON: " + params + "; import the files again", e);
    }
  }
}
