package weft.run;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;
import weft.table.Table;
import weft.table.TimeRange;

/**
 * One or more runs, open for SQL. Each {@link Table} is a view over all of them, in which endpoint
 * and communicator ids are unique. Results are streamed, and queries may be nested.
 */
public final class Dataset implements AutoCloseable {
  private static final String SPAN =
      """
      SELECT min(a), max(greatest(a, b)) FROM (
        SELECT min(start_ns) AS a, max(end_ns) AS b FROM endpoints
        UNION ALL SELECT min(start_ns), max(start_ns + duration_ns) FROM calls
        UNION ALL SELECT min(start_ns), max(end_ns) FROM profile
        UNION ALL SELECT min(send_ns), greatest(max(send_ns), max(recv_ns)) FROM messages
        UNION ALL SELECT min(time_ns), max(time_ns) FROM collectives
        UNION ALL SELECT min(start_ns), max(end_ns) FROM flows
        UNION ALL SELECT min(time_ns), max(time_ns) FROM counters
        UNION ALL SELECT min(time_ns), max(time_ns) FROM events)
      HAVING min(a) IS NOT NULL
      """;

  /** Reads a whole result, for queries whose columns are not known in advance. */
  public interface ResultReader {
    void read(ResultSet result) throws SQLException;
  }

  private final Scratch scratch;
  private final DuckDBConnection db;
  private final List<Manifest> manifests;
  private final List<String> warnings;
  private @Nullable List<TimeRange> span;

  private Dataset(
      Scratch scratch, DuckDBConnection db, List<Manifest> manifests, List<String> warnings) {
    this.scratch = scratch;
    this.db = db;
    this.manifests = manifests;
    this.warnings = warnings;
  }

  /** Opens runs, folders of runs, or raw files, which are imported into a temporary run. */
  public static Dataset open(Path... inputs) {
    return open(Inputs.find(List.of(inputs)));
  }

  public static Dataset open(Inputs inputs) {
    Scratch scratch = new Scratch();
    try {
      List<Path> folders = new ArrayList<>(inputs.runs());
      if (!inputs.files().isEmpty()) {
        folders.add(importOnTheFly(inputs, scratch));
      }
      List<TableViews.Stored> runs =
          folders.stream().map(run -> new TableViews.Stored(run, Manifest.read(run))).toList();
      List<Manifest> manifests = runs.stream().map(TableViews.Stored::manifest).toList();
      List<String> warnings =
          manifests.stream().flatMap(run -> run.warnings().stream()).distinct().toList();
      return new Dataset(scratch, connect(runs, scratch), manifests, warnings);
    } catch (RuntimeException e) {
      scratch.close();
      throw e;
    }
  }

  public List<Manifest> manifests() {
    return manifests;
  }

  /** What was skipped or is in doubt, in any of the runs. */
  public List<String> warnings() {
    return warnings;
  }

  /** From the first record to the last; empty if nothing has a time. */
  public Optional<TimeRange> span() {
    if (span == null) {
      span = list(TimeRange.class, SPAN);
    }
    return span.stream().findFirst();
  }

  public long count(Table table) {
    return list(Long.class, "SELECT count(*) FROM " + table.label()).get(0);
  }

  /**
   * All rows of a query. {@code type} is a record whose components match the first columns in
   * order, or the type of a single column. A column that can be NULL needs a boxed component.
   */
  public <T> List<T> list(Class<T> type, String sql, Object... parameters) {
    List<T> rows = new ArrayList<>();
    forEach(type, rows::add, sql, parameters);
    return rows;
  }

  /** As {@link #list}, holding one row at a time. */
  public <T> void forEach(Class<T> type, Consumer<T> action, String sql, Object... parameters) {
    RecordMapper<T> mapper = new RecordMapper<>(type);
    query(
        result -> {
          while (result.next()) {
            action.accept(mapper.map(result));
          }
        },
        sql,
        parameters);
  }

  /** Runs any statement. The reader is called if the statement has a result. */
  public void query(ResultReader reader, String sql, Object... parameters) {
    try (Connection connection = db.duplicate();
        PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setObject(i + 1, parameters[i]);
      }
      if (statement.execute()) {
        try (ResultSet result = statement.getResultSet()) {
          reader.read(result);
        }
      }
    } catch (SQLException e) {
      throw DuckDb.failure("run the query", e);
    }
  }

  @Override
  public void close() {
    try (scratch) {
      db.close();
    } catch (SQLException e) {
      throw DuckDb.failure("close the database", e);
    }
  }

  private static Path importOnTheFly(Inputs inputs, Scratch scratch) {
    Path folder = scratch.folder().resolve(inputs.rawName() + ".weft");
    try (RunWriter run = RunWriter.create(folder, List.of(), Map.of(), false)) {
      Importer.add(inputs, run);
      run.commit();
    }
    return folder;
  }

  private static DuckDBConnection connect(List<TableViews.Stored> runs, Scratch scratch) {
    try {
      DuckDBConnection db = DuckDb.open(scratch.folder());
      try (Statement statement = db.createStatement()) {
        for (Table table : Table.values()) {
          statement.execute(TableViews.create(table, runs));
        }
      } catch (SQLException e) {
        db.close();
        throw e;
      }
      return db;
    } catch (SQLException e) {
      throw DuckDb.failure("open the run", e);
    }
  }
}
