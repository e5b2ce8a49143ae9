package weft.scaling;

import com.fasterxml.jackson.databind.JsonNode;
import it.unimi.dsi.fastutil.HashCommon;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Values of named parameters. They keep their order, which equality ignores. */
public final class Point {
  /** The parameter that is the number of ranks, unless a label gives it. */
  public static final String RANKS = "p";

  public static final Point EMPTY = new Point(Map.of());

  private final Map<String, Double> values;

  /** Kept, since each of millions of readings is looked up by its point. */
  private final int hash;

  public Point(Map<String, Double> values) {
    this.values = Collections.unmodifiableMap(new LinkedHashMap<>(values));
    int sum = 0;
    for (var entry : values.entrySet()) {
      // A map's own hash is the same for many points of a grid.
      sum += HashCommon.murmurHash3(entry.hashCode());
    }
    hash = sum;
  }

  /**
   * Reads {@code p=1024,n=5e6}.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static Point parse(String text) {
    Map<String, Double> values = new LinkedHashMap<>();
    for (String pair : text.split(",", -1)) {
      int equals = pair.lastIndexOf('=');
      String name = equals < 0 ? "" : pair.substring(0, equals).strip();
      double value = number(pair.substring(equals + 1));
      if (name.isEmpty() || Double.isNaN(value)) {
        throw new IllegalArgumentException(
            "'%s' is not NAME=NUMBER; write one point, such as p=1024 or p=1024,n=500"
                .formatted(pair));
      }
      if (values.put(name, value) != null) {
        throw new IllegalArgumentException("'%s' gives %s twice".formatted(text, name));
      }
    }
    return new Point(values);
  }

  /** NaN unless the text is a finite decimal number. */
  static double number(String text) {
    try {
      double value = new BigDecimal(text.strip()).doubleValue();
      return Double.isFinite(value) ? value : Double.NaN;
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }

  static Point of(JsonNode object) {
    Map<String, Double> values = new LinkedHashMap<>();
    object.properties().forEach(each -> values.put(each.getKey(), each.getValue().asDouble()));
    return new Point(values);
  }

  public static Point of(List<String> names, List<Double> coordinates) {
    Map<String, Double> values = new LinkedHashMap<>();
    for (int i = 0; i < names.size(); i++) {
      values.put(names.get(i), coordinates.get(i));
    }
    return new Point(values);
  }

  public Map<String, Double> values() {
    return values;
  }

  public Set<String> names() {
    return values.keySet();
  }

  public double get(String name) {
    Double value = values.get(name);
    if (value == null) {
      throw new IllegalArgumentException(this + " has no " + name);
    }
    return value;
  }

  /** The values of these parameters, in their order. */
  public List<Double> coordinates(Collection<String> names) {
    List<Double> coordinates = new ArrayList<>(names.size());
    names.forEach(name -> coordinates.add(get(name)));
    return List.copyOf(coordinates);
  }

  public Point with(String name, double value) {
    return with(new Point(Map.of(name, value)));
  }

  /** This point with the other's values in place of, or after, its own. */
  public Point with(Point other) {
    Map<String, Double> joined = new LinkedHashMap<>(values);
    joined.putAll(other.values);
    return new Point(joined);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other == this || (other instanceof Point point && values.equals(point.values));
  }

  @Override
  public int hashCode() {
    return hash;
  }

  /** As {@link #parse} reads it. */
  @Override
  public String toString() {
    return values.entrySet().stream()
        .map(each -> each.getKey() + "=" + text(each.getValue()))
        .collect(Collectors.joining(","));
  }

  /** A coordinate in full, with no exponent. */
  public static String text(double coordinate) {
    return BigDecimal.valueOf(coordinate).stripTrailingZeros().toPlainString();
  }
}
