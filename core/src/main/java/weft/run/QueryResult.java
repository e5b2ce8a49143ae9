package weft.run;

import java.sql.Array;
import java.sql.Blob;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.duckdb.DuckDBStruct;
import org.jspecify.annotations.Nullable;

/**
 * The result of any query, in plain values: numbers, booleans, text, lists and maps. Dates become
 * ISO 8601 in UTC, and binary data hexadecimal.
 */
public final class QueryResult {
  private final ResultSet result;
  private final List<String> columns;
  private final boolean[] timestamps;

  public QueryResult(ResultSet result) throws SQLException {
    this.result = result;
    ResultSetMetaData shape = result.getMetaData();
    timestamps = new boolean[shape.getColumnCount()];
    Set<String> names = new LinkedHashSet<>();
    for (int i = 0; i < timestamps.length; i++) {
      timestamps[i] = shape.getColumnType(i + 1) == Types.TIMESTAMP;
      String label = shape.getColumnLabel(i + 1);
      String name = label;
      for (int repeat = 1; !names.add(name); repeat++) {
        name = label + "_" + repeat;
      }
    }
    columns = List.copyOf(names);
  }

  /** All different: a name that a join repeats gets {@code _1}, {@code _2} and so on. */
  public List<String> columns() {
    return columns;
  }

  /** Streams the rows. Call it once, within {@link Dataset#query}. */
  public void forEachRow(Consumer<List<@Nullable Object>> action) {
    try {
      while (result.next()) {
        List<@Nullable Object> row = new ArrayList<>(timestamps.length);
        for (int i = 0; i < timestamps.length; i++) {
          // A java.sql.Timestamp passes through the local time zone, whose gaps shift it.
          row.add(
              plain(
                  timestamps[i]
                      ? result.getObject(i + 1, LocalDateTime.class)
                      : result.getObject(i + 1)));
        }
        action.accept(row);
      }
    } catch (SQLException e) {
      throw new DuckDb.Unchecked(e);
    }
  }

  private static @Nullable Object plain(@Nullable Object value) throws SQLException {
    if (value == null || value instanceof Number || value instanceof Boolean) {
      return value;
    } else if (value instanceof String) {
      return value;
    } else if (value instanceof Array array) {
      List<@Nullable Object> items = new ArrayList<>();
      for (Object item : (Object[]) array.getArray()) {
        items.add(plain(item));
      }
      return items;
    } else if (value instanceof DuckDBStruct struct) {
      return plain(struct.getMap());
    } else if (value instanceof Map<?, ?> map) {
      Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        entries.put(plain(entry.getKey()), plain(entry.getValue()));
      }
      return entries;
    } else if (value instanceof Blob blob) {
      return HexFormat.of().formatHex(blob.getBytes(1, (int) blob.length()));
    }
    return text(value);
  }

  private static String text(Object value) {
    if (value instanceof Timestamp time) {
      return text(time.toLocalDateTime());
    } else if (value instanceof LocalDateTime time) {
      return time.toInstant(ZoneOffset.UTC).toString();
    } else if (value instanceof OffsetDateTime time) {
      return time.toInstant().toString();
    } else if (value instanceof LocalTime time) {
      return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    }
    return value.toString();
  }
}
