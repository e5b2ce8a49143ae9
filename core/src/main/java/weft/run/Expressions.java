package weft.run;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;
import weft.WeftException;

/**
 * Works out a user's SQL expression for rows in memory, which it sees as the table {@code t}. The
 * database holds nothing else, can open no file, and runs a single SELECT.
 */
public final class Expressions {
  private static final String ROW = "\"weft row\"";
  private static final long NS_PER_S = 1_000_000_000L;

  /** Values are, in this order, Double, Long nanoseconds since the Unix epoch, and String. */
  public enum Type {
    DOUBLE,
    TIMESTAMP,
    VARCHAR
  }

  /** Its values by row; null for a missing one. */
  public record Column(String name, Type type, IntFunction<@Nullable Object> value) {}

  private Expressions() {}

  /**
   * The value for each of the rows, as text. NULL is the empty text.
   *
   * @param doing completes "cannot ..." in a message
   */
  public static List<String> evaluate(
      String expression, List<Column> columns, int[] rows, String doing) {
    try (Scratch scratch = new Scratch();
        DuckDBConnection db = DuckDb.open(scratch.folder());
        Statement statement = db.createStatement()) {
      statement.execute(
          columns.stream()
              .map(
                  column -> ", \"%s\" %s".formatted(column.name.replace("\"", "\"\""), column.type))
              .collect(Collectors.joining("", "CREATE TABLE t (" + ROW + " INTEGER", ")")));
      fill(db, columns, rows);
      statement.execute("SET enable_external_access = false");
      statement.execute("SET lock_configuration = true");
      // query() refuses any text that is not one SELECT. The line break ends a comment.
      String select = "SELECT %s AS n, (%s\n)::VARCHAR AS value FROM t".formatted(ROW, expression);
      List<String> values = values(db, select, rows.length + 1);
      if (values.size() != rows.length) {
        throw new WeftException("cannot " + doing + ": it must have one value for each row");
      }
      return values;
    } catch (SQLException e) {
      throw DuckDb.failure(doing, e);
    }
  }

  private static void fill(DuckDBConnection db, List<Column> columns, int[] rows)
      throws SQLException {
    try (DuckDBAppender appender = db.createAppender("t")) {
      for (int row : rows) {
        appender.beginRow().append(row);
        for (Column column : columns) {
          Object value = column.value.apply(row);
          if (value instanceof Double number) {
            appender.append(number.doubleValue());
          } else if (value instanceof Long ns) {
            appender.append(
                LocalDateTime.ofEpochSecond(
                    Math.floorDiv(ns, NS_PER_S),
                    (int) Math.floorMod(ns, NS_PER_S),
                    ZoneOffset.UTC));
          } else if (value instanceof String text) {
            appender.append(text);
          } else {
            appender.appendNull();
          }
        }
        appender.endRow();
      }
    }
  }

  private static List<String> values(DuckDBConnection db, String select, int limit)
      throws SQLException {
    String ordered = "SELECT coalesce(value, '') FROM query(%s) ORDER BY n LIMIT %d";
    List<String> values = new ArrayList<>();
    try (PreparedStatement query =
            db.prepareStatement(ordered.formatted(DuckDb.literal(select), limit));
        ResultSet result = query.executeQuery()) {
      while (result.next()) {
        values.add(result.getString(1));
      }
    }
    return values;
  }
}
