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
import java.util.stream.Collectors;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.table.Table;
import weft.table.TimeRange;

/**
 * One or more runs, open for SQL. Each {@link Table} is a view over all of them, in which endpoint
 * and communicator ids are unique. Results are streamed, and queries may be nested. What is
 * appended to a run after it was opened is not seen.
 */
public final class Dataset implements AutoCloseable {
  private static final String SPANS =
      """
      SELECT run, least(min(a), min(b)) AS first, greatest(max(a), max(b)) FROM (
        SELECT run, start_ns AS a, end_ns AS b FROM endpoints
        UNION ALL SELECT run, start_ns, start_ns + duration_ns FROM calls
        UNION ALL SELECT run, start_ns, end_ns FROM profile
        UNION ALL SELECT run, send_ns, recv_ns FROM messages
        UNION ALL SELECT run, time_ns, time_ns FROM collectives
        UNION ALL SELECT run, start_ns, end_ns FROM flows
        UNION ALL SELECT run, start_ns, start_ns FROM packet_stats
        UNION ALL SELECT run, time_ns, time_ns FROM counters
        UNION ALL SELECT run, time_ns, time_ns FROM events)
      GROUP BY run HAVING first IS NOT NULL
      """;

  private record Span(String run, long startNs, long endNs) {}

  /**
   * One of the runs.
   *
   * @param name the value of its rows' {@code run} column
   * @param whole false if any of its part files is lost
   */
  public record Member(String name, Manifest manifest, boolean whole) {}

  /** Reads a whole result, for queries whose columns are not known in advance. */
  public interface ResultReader {
    void read(ResultSet result) throws SQLException;
  }

  private final Scratch scratch;
  private final DuckDBConnection db;
  private final List<StoredRun> runs;
  private final List<String> warnings;
  private @Nullable Map<String, TimeRange> spans;

  private Dataset(
      Scratch scratch, DuckDBConnection db, List<StoredRun> runs, List<String> warnings) {
    this.scratch = scratch;
    this.db = db;
    this.runs = runs;
    this.warnings = warnings;
  }

  /** Opens runs, folders of runs, or raw files, which are imported into a temporary run. */
  public static Dataset open(Path... inputs) {
    return open(Inputs.find(List.of(inputs)));
  }

  public static Dataset open(Inputs inputs) {
    return open(inputs, false);
  }

  /** As {@link #open(Inputs)}, but every raw source has the hash of its content. */
  public static Dataset openHashed(Inputs inputs) {
    return open(inputs, true);
  }

  private static Dataset open(Inputs inputs, boolean hashed) {
    Scratch scratch = new Scratch();
    try {
      PartCopies copies = new PartCopies(scratch.folder().resolve("copy-of"));
      List<StoredRun> read = new ArrayList<>(inputs.runs().stream().map(copies::read).toList());
      List<String> warnings = new ArrayList<>(inputs.brokenRunWarning().stream().toList());
      if (!inputs.files().isEmpty()) {
        RawImport.into(scratch.folder(), inputs, hashed, warnings::add)
            .forEach(folder -> read.add(StoredRun.read(folder)));
      }
      List<StoredRun> runs = StoredRun.namedApart(read);
      for (StoredRun run : runs) {
        String prefix = runs.size() > 1 ? run.name() + ": " : "";
        run.warnings().forEach(warning -> warnings.add(prefix + warning));
      }
      return new Dataset(scratch, connect(runs, scratch), runs, List.copyOf(warnings));
    } catch (RuntimeException e) {
      scratch.close();
      throw e;
    }
  }

  public List<Manifest> manifests() {
    return runs.stream().map(StoredRun::manifest).toList();
  }

  public List<Member> members() {
    return runs.stream()
        .map(run -> new Member(run.name(), run.manifest(), run.lost().isEmpty()))
        .toList();
  }

  /** What was skipped or is in doubt, in any of the runs. */
  public List<String> warnings() {
    return warnings;
  }

  /** From the first record to the last; empty if nothing has a time. */
  public Optional<TimeRange> span() {
    return spans().values().stream()
        .reduce(
            (a, b) ->
                new TimeRange(Math.min(a.startNs(), b.startNs()), Math.max(a.endNs(), b.endNs())));
  }

  /**
   * An SQL condition on a {@code run} column, for the runs whose hosts and times mean the same as
   * in this one. A simulated run shares them with no other.
   */
  public String sameWorld(String run, String column) {
    List<String> simulated =
        runs.stream().filter(one -> one.manifest().simulated()).map(StoredRun::name).toList();
    if (simulated.contains(run)) {
      return column + " = " + DuckDb.literal(run);
    }
    return simulated.isEmpty()
        ? "true"
        : simulated.stream()
            .map(DuckDb::literal)
            .collect(Collectors.joining(", ", column + " NOT IN (", ")"));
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
    try {
      execute(reader, sql, parameters);
    } catch (SQLException e) {
      refuseIfChanged(runs, e);
      throw DuckDb.failure("run the query", DuckDb.lostItsCause(e) ? rerun(e, sql, parameters) : e);
    }
  }

  /** Meets an error again without streaming, and so with its cause. Only a query can be rerun. */
  private SQLException rerun(SQLException original, String sql, Object... parameters) {
    String unstreamed =
        "CREATE TEMP TABLE checksum AS SELECT max(hash(every_column)) FROM (%s\n) every_column"
            .formatted(sql.replaceFirst(";\\s*$", ""));
    try {
      execute(result -> {}, unstreamed, parameters);
      return original;
    } catch (SQLException e) {
      return String.valueOf(e.getMessage()).contains("Parser Error") ? original : e;
    }
  }

  private void execute(ResultReader reader, String sql, Object... parameters) throws SQLException {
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
    } catch (DuckDb.Unchecked e) {
      throw e.failure;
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

  List<StoredRun> runs() {
    return runs;
  }

  /** By the names of the runs in which anything has a time. */
  Map<String, TimeRange> spans() {
    if (spans == null) {
      spans =
          list(Span.class, SPANS).stream()
              .collect(
                  Collectors.toMap(Span::run, span -> new TimeRange(span.startNs(), span.endNs())));
    }
    return spans;
  }

  private static DuckDBConnection connect(List<StoredRun> runs, Scratch scratch) {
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
      refuseIfChanged(runs, e);
      throw DuckDb.failure("open the run", e);
    }
  }

  private static void refuseIfChanged(List<StoredRun> runs, SQLException failure) {
    for (StoredRun run : runs) {
      if (run.hasChanged()) {
        throw new WeftException(
            run.folder() + " was written anew while it was read; run the command again", failure);
      }
    }
  }
}
