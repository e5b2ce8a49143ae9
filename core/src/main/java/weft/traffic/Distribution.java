package weft.traffic;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import weft.run.Dataset;

/**
 * Messages or packets, counted by a value. {@link MessageDistributions} and {@link
 * PacketDistributions} make them.
 */
public final class Distribution<V> {
  private static final String SUMS =
      """
      SELECT %s AS slice, value, sum(count)::BIGINT AS total, sum(bytes)::BIGINT
      FROM (%s) WHERE value IS NOT NULL AND count > 0 AND %s GROUP BY 1, 2 ORDER BY 1, %s
      """;

  private final Dataset data;
  private final Selection selection;
  private final Class<V> type;
  private final String rows;

  /**
   * {@code rows} is a query for {@code time_ns}, {@code value}, {@code count} and {@code bytes}.
   */
  Distribution(Dataset data, Selection selection, Class<V> type, String rows) {
    this.data = data;
    this.selection = selection;
    this.type = type;
    this.rows = rows;
  }

  /** Streams the buckets that hold anything: numbers in rising order, names the commonest first. */
  public void forEach(Consumer<Bucket<V>> action) {
    scan("0", "true", action);
  }

  public List<Bucket<V>> list() {
    List<Bucket<V>> buckets = new ArrayList<>();
    forEach(buckets::add);
    return List.copyOf(buckets);
  }

  /** The buckets of each slice in turn. What is earlier, or has no time, is left out. */
  public List<Bucket<V>> overTime(Slices slices) {
    List<Bucket<V>> buckets = new ArrayList<>();
    scan(slices.index(), slices.covers(), buckets::add);
    return List.copyOf(buckets);
  }

  private void scan(String slice, String condition, Consumer<Bucket<V>> action) {
    String order = type == String.class ? "total DESC, value" : "value";
    data.query(
        sums -> {
          while (sums.next()) {
            V value = type.cast(sums.getObject(2));
            action.accept(new Bucket<>(sums.getInt(1), value, sums.getLong(3), sums.getLong(4)));
          }
        },
        SUMS.formatted(slice, rows, condition, order),
        selection.parameters());
  }
}
