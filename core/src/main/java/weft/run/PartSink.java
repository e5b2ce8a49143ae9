package weft.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import weft.WeftException;
import weft.table.CommunicatorRow;
import weft.table.EndpointRow;
import weft.table.Row;
import weft.table.RowSink;
import weft.table.Table;

/** Turns one source's rows into part files. One batch is written while the next fills. */
final class PartSink implements RowSink {
  private final Path run;
  private final ParquetParts parquet;
  private final ParquetParts.Stamp stamp;
  private final Consumer<String> warnings;
  private final Map<Table, Batch> filling = new EnumMap<>(Table.class);
  private final Map<Table, Batch> spare = new EnumMap<>(Table.class);
  private final Map<Table, List<String>> parts = new EnumMap<>(Table.class);
  private final String token = UUID.randomUUID().toString().substring(0, 8);
  private CompletableFuture<Void> writing = CompletableFuture.completedFuture(null);
  private int endpointIds;
  private int communicatorIds;

  PartSink(Path run, ParquetParts parquet, ParquetParts.Stamp stamp, Consumer<String> warnings) {
    this.run = run;
    this.parquet = parquet;
    this.stamp = stamp;
    this.warnings = warnings;
  }

  @Override
  public void add(Row row) {
    if (row instanceof EndpointRow endpoint) {
      endpointIds = Math.max(endpointIds, endpoint.id() + 1);
    } else if (row instanceof CommunicatorRow member) {
      communicatorIds = Math.max(communicatorIds, member.id() + 1);
    }
    Table table = Table.of(row);
    Batch batch = filling.get(table);
    if (batch == null) {
      batch = new Batch(table);
      filling.put(table, batch);
    }
    batch.add(row);
    if (batch.isFull()) {
      write(batch);
      Batch next = spare.put(table, batch);
      if (next == null) {
        filling.remove(table);
      } else {
        next.clear();
        filling.put(table, next);
      }
    }
  }

  @Override
  public void warn(String message) {
    warnings.accept(message);
  }

  int endpointIds() {
    return endpointIds;
  }

  int communicatorIds() {
    return communicatorIds;
  }

  /** Writes a part with no rows, so that other tools find the table's columns. */
  void addEmpty(Table table) {
    write(new Batch(table));
  }

  /** Writes what is left, and names all parts. */
  Map<Table, List<String>> finish() {
    filling.values().stream().filter(batch -> batch.size() > 0).forEach(this::write);
    awaitWrite();
    return parts;
  }

  /** Waits until nothing is being written, whatever came of it. */
  void abandon() {
    writing.exceptionally(failure -> null).join();
  }

  private void write(Batch batch) {
    awaitWrite();
    List<String> names = parts.computeIfAbsent(batch.table(), table -> new ArrayList<>());
    String name = "part-%05d-%05d-%s.parquet".formatted(stamp.sourceId(), names.size(), token);
    names.add(name);
    Path folder = run.resolve(batch.table().label());
    writing =
        CompletableFuture.runAsync(
            () -> {
              try {
                parquet.write(batch, stamp, Files.createDirectories(folder).resolve(name));
              } catch (IOException e) {
                throw WeftException.cannot("make", folder, e);
              } catch (SQLException e) {
                throw DuckDb.failure("write " + folder, e);
              }
            });
  }

  private void awaitWrite() {
    try {
      writing.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof WeftException failure ? failure : e;
    }
  }
}
