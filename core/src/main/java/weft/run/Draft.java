package weft.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.table.Table;

/**
 * The parts that a run will have after a write: those that are stored and those that are staged.
 * Changing rows stages a new part in the old one's place, so the run itself is never touched. The
 * database is opened by the first query.
 */
final class Draft implements AutoCloseable {
  private static final String DOING = "merge the new files into the run";

  private record Loss(int part, long rows) {}

  private final Path staging;
  private final int firstNewSource;
  private final Map<Table, List<Path>> parts = new EnumMap<>(Table.class);
  private @Nullable Scratch spill;
  private @Nullable Connection db;

  Draft(Path run, Manifest base, Path staging, Map<Table, List<String>> staged) {
    this.staging = staging;
    firstNewSource = base.sources().size();
    for (Table table : Table.values()) {
      base.partsOf(table).stream()
          .filter(name -> !name.equals(PartFiles.PLACEHOLDER))
          .forEach(name -> files(table).add(run.resolve(table.label()).resolve(name)));
      staged
          .getOrDefault(table, List.of())
          .forEach(name -> files(table).add(staging.resolve(table.label()).resolve(name)));
    }
  }

  /** Of parts that lie anywhere. Those below {@code staging} are new. */
  Draft(Path staging, int firstNewSource, Map<Table, List<Path>> all) {
    this.staging = staging;
    this.firstNewSource = firstNewSource;
    startOver(all);
  }

  /** Goes on with other parts, in the same database. */
  void startOver(Map<Table, List<Path>> all) {
    parts.clear();
    all.forEach((table, files) -> files(table).addAll(files));
  }

  /** Sources from this id on come with this write. */
  int firstNewSource() {
    return firstNewSource;
  }

  List<Path> parts(Table table) {
    return List.copyOf(files(table));
  }

  List<Path> newParts(Table table) {
    return files(table).stream().filter(this::isNew).toList();
  }

  boolean isNew(Path part) {
    return part.startsWith(staging);
  }

  /** What to select from, for a table that has parts. */
  String scan(Table table) {
    return TableViews.read(table, parts(table));
  }

  /**
   * Removes rows, and leaves alone the parts that lose none.
   *
   * @param rows a query for each row's {@code file_index} in {@code among} and its {@code
   *     file_row_number}, once
   */
  void drop(Table table, List<Path> among, String rows) {
    execute("CREATE OR REPLACE TABLE dropped AS FROM (%s) given(part, place)".formatted(rows));
    dropListed(table, among, "dropped");
  }

  /** The same, for rows that a table of the database lists by {@code part} and {@code place}. */
  void dropListed(Table table, List<Path> among, String list) {
    for (Loss loss : list(Loss.class, "SELECT part, count(*) FROM " + list + " GROUP BY part")) {
      Path old = among.get(loss.part);
      String scan = TableViews.read(table, List.of(old));
      if (loss.rows == list(Long.class, "SELECT count(*) FROM " + scan).get(0)) {
        remove(table, old);
      } else {
        replace(
            table,
            List.of(old),
            "FROM %s ANTI JOIN (FROM %s WHERE part = %s) ON file_row_number = place"
                .formatted(scan, list, loss.part));
      }
    }
  }

  /** Puts the rows of a query, which has all stored columns, where these parts were. */
  void replace(Table table, List<Path> old, String rows) {
    String name = PartFiles.successor(old.get(0));
    Path part = write(table, Day.of(old.get(0)).map(day -> day.part(name)).orElse(name), rows);
    files(table).set(files(table).indexOf(old.get(0)), part);
    files(table).removeAll(old);
  }

  void remove(Table table, Path part) {
    files(table).remove(part);
  }

  void add(Table table, String rows) {
    files(table).add(write(table, PartFiles.newName(firstNewSource, 0), rows));
  }

  void add(Table table, Day day, String rows) {
    files(table).add(write(table, day.part(PartFiles.newName(firstNewSource, 0)), rows));
  }

  /** Removes all rows of these sources from these parts. */
  void dropSources(Table table, List<Path> among, List<Integer> sources) {
    if (!among.isEmpty() && !sources.isEmpty()) {
      drop(
          table,
          among,
          "SELECT file_index, file_row_number FROM %s WHERE source_id IN %s"
              .formatted(TableViews.read(table, among), sources));
    }
  }

  void execute(String sql) {
    try (Statement statement = db().createStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      throw DuckDb.failure(DOING, e);
    }
  }

  <T> List<T> list(Class<T> type, String sql) {
    RecordMapper<T> mapper = new RecordMapper<>(type);
    List<T> rows = new ArrayList<>();
    try (Statement statement = db().createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      while (result.next()) {
        rows.add(mapper.map(result));
      }
    } catch (SQLException e) {
      throw DuckDb.failure(DOING, e);
    }
    return rows;
  }

  @Override
  public void close() {
    try (Scratch folder = spill) {
      if (folder != null && db != null) {
        db.close();
      }
    } catch (SQLException e) {
      throw DuckDb.failure("close the database", e);
    }
  }

  private Path write(Table table, String name, String rows) {
    Path part = staging.resolve(table.label()).resolve(name);
    Path folder = Objects.requireNonNull(part.getParent());
    try {
      Files.createDirectories(folder);
      execute(
          "COPY (%s) TO %s (FORMAT parquet, COMPRESSION zstd)"
              .formatted(rows, DuckDb.literal(part.toAbsolutePath().toString())));
    } catch (IOException e) {
      throw WeftException.cannot("write", folder, e);
    }
    return part;
  }

  private List<Path> files(Table table) {
    return parts.computeIfAbsent(table, none -> new ArrayList<>());
  }

  private Connection db() throws SQLException {
    Connection open = db;
    if (open == null) {
      spill = new Scratch();
      open = DuckDb.open(spill.folder());
      db = open;
      // The left side of each join is streamed, which bounds memory and keeps the rows' order.
      execute("SET disabled_optimizers = 'join_order,build_side_probe_side'");
    }
    return open;
  }
}
