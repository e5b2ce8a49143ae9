package weft.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBTableFunction;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBTableFunctionBuilder;
import org.duckdb.DuckDBTableFunctionCallInfo;
import org.duckdb.DuckDBTableFunctionInitInfo;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.table.Column;
import weft.table.Id;

/** Writes batches as zstd Parquet files, one at a time, through a table function of DuckDB's. */
final class ParquetParts implements AutoCloseable {
  /** What the store adds to each row of a source. */
  record Stamp(String run, int sourceId, Map<Id.Space, Integer> idOffsets) {}

  private final DuckDBConnection db;
  private volatile @Nullable Batch current;

  ParquetParts(Path scratch) throws SQLException {
    db = DuckDb.open(scratch);
    try (DuckDBTableFunctionBuilder builder = DuckDBFunctions.tableFunction()) {
      builder.withName("batch").withFunction(new BatchScan()).register(db);
    }
  }

  /** Writes the part {@code name} into the table's folder under {@code root}. */
  void write(Batch batch, Stamp stamp, Path root, String name) {
    Path folder = root.resolve(batch.table().label());
    try {
      Path file = Files.createDirectories(folder).resolve(name);
      copy(batch, stamp, file);
      if (batch.size() > 0) {
        RunFolder.sync(file);
      }
    } catch (IOException e) {
      throw WeftException.cannot("write", folder, e);
    } catch (SQLException e) {
      throw DuckDb.failure("write the table " + batch.table().label(), e);
    }
  }

  private void copy(Batch batch, Stamp stamp, Path file) throws SQLException {
    current = batch;
    StringJoiner select = new StringJoiner(", ");
    List<String[]> dictionaries = new ArrayList<>();
    for (Batch.Cells cells : batch.columns()) {
      Column column = cells.column();
      String name = '"' + column.name() + '"';
      String value = name;
      if (column.type() == Column.Type.VARCHAR) {
        dictionaries.add(cells.dictionary());
        value = "(?::VARCHAR[])[" + name + "]";
      } else if (column.idSpace() != null) {
        value = name + " + " + stamp.idOffsets().get(column.idSpace());
      }
      select.add("(" + value + ")::" + column.type() + " AS " + name);
    }
    String copy =
        """
        COPY (SELECT %s, %s AS run, %s::INTEGER AS source_id FROM batch())
        TO %s (FORMAT parquet, COMPRESSION zstd, PARQUET_VERSION v2)
        """
            .formatted(
                select,
                DuckDb.literal(stamp.run()),
                stamp.sourceId(),
                DuckDb.literal(file.toAbsolutePath().toString()));
    try (PreparedStatement statement = db.prepareStatement(copy)) {
      for (int i = 0; i < dictionaries.size(); i++) {
        statement.setArray(i + 1, db.createArrayOf("VARCHAR", dictionaries.get(i)));
      }
      statement.execute();
    }
  }

  @Override
  public void close() throws SQLException {
    db.close();
  }

  /** How far a scan has come. */
  private static final class Position {
    private int row;
  }

  private final class BatchScan implements DuckDBTableFunction<Batch, Position, Void> {
    @Override
    public Batch bind(DuckDBTableFunctionBindInfo info) {
      Batch batch = Objects.requireNonNull(current);
      for (Batch.Cells cells : batch.columns()) {
        boolean real = cells.column().type() == Column.Type.DOUBLE;
        info.addResultColumn(
            cells.column().name(), real ? DuckDBColumnType.DOUBLE : DuckDBColumnType.BIGINT);
      }
      return batch;
    }

    @Override
    public Position init(DuckDBTableFunctionInitInfo info) {
      info.setMaxThreads(1);
      return new Position();
    }

    @Override
    public long apply(DuckDBTableFunctionCallInfo info, DuckDBDataChunkWriter chunk) {
      Batch batch = info.getBindData();
      Position position = info.getInitData();
      int rows = (int) Math.min(chunk.capacity(), batch.size() - position.row);
      for (int i = 0; i < batch.columns().size(); i++) {
        fill(chunk.vector(i), batch.columns().get(i), position.row, rows);
      }
      position.row += rows;
      return rows;
    }

    private static void fill(DuckDBWritableVector vector, Batch.Cells cells, int first, int rows) {
      boolean real = cells.column().type() == Column.Type.DOUBLE;
      for (int row = 0; row < rows; row++) {
        long cell = cells.get(first + row);
        if (cell == Batch.NULL) {
          vector.setNull(row);
        } else if (real) {
          vector.setDouble(row, Double.longBitsToDouble(cell));
        } else {
          vector.setLong(row, cell);
        }
      }
    }
  }
}
