package weft.predict.congestion;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.learn.Feature;

/** Collects features cell by cell. */
final class Columns {
  private final int rows;
  private final Map<String, @Nullable String[]> categories = new LinkedHashMap<>();
  private final Map<String, float[]> numbers = new LinkedHashMap<>();

  Columns(int rows) {
    this.rows = rows;
  }

  void set(int row, String name, @Nullable String value) {
    categories.computeIfAbsent(name, first -> new String[rows])[row] = value;
  }

  void set(int row, String name, double value) {
    numbers.computeIfAbsent(name, first -> new float[rows])[row] = (float) value;
  }

  List<Feature> features() {
    List<Feature> features = new ArrayList<>();
    categories.forEach(
        (name, values) -> features.add(new Feature.Categories(name, rows, row -> values[row])));
    numbers.forEach((name, values) -> features.add(new Feature.Numbers(name, values)));
    return features;
  }
}
