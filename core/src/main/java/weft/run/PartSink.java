package weft.run;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import weft.WeftException;
import weft.table.Id;
import weft.table.Row;
import weft.table.RowSink;
import weft.table.Table;

/** Turns one source's rows into part files. One batch is written while the next fills. */
final class PartSink implements RowSink {
  private final Path staging;
  private final ParquetParts parquet;
  private final ParquetParts.Stamp stamp;
  private final Consumer<String> warnings;
  private final Map<Table, Batch> filling = new EnumMap<>(Table.class);
  private final Map<Table, Batch> spare = new EnumMap<>(Table.class);
  private final Map<Table, List<String>> parts = new EnumMap<>(Table.class);
  private final Map<Id.Space, Integer> ids = new EnumMap<>(Id.Space.class);
  private CompletableFuture<Void> writing = CompletableFuture.completedFuture(null);

  PartSink(
      Path staging, ParquetParts parquet, ParquetParts.Stamp stamp, Consumer<String> warnings) {
    this.staging = staging;
    this.parquet = parquet;
    this.stamp = stamp;
    this.warnings = warnings;
  }

  @Override
  public void add(Row row) {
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

  /** One more than the largest id that any row refers to. Final after {@link #finish}. */
  int ids(Id.Space space) {
    return ids.getOrDefault(space, 0);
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
    String name = PartFiles.newName(stamp.sourceId(), names.size());
    names.add(name);
    writing =
        CompletableFuture.runAsync(
            () -> {
              countIds(batch);
              parquet.write(batch, stamp, staging, name);
            });
  }

  private void countIds(Batch batch) {
    for (Batch.Cells cells : batch.columns()) {
      Id.Space space = cells.column().idSpace();
      if (space != null) {
        long largest = -1;
        for (int row = 0; row < batch.size(); row++) {
          largest = Math.max(largest, cells.get(row));
        }
        ids.merge(space, Math.toIntExact(largest + 1), Math::max);
      }
    }
  }

  private void awaitWrite() {
    try {
      writing.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof WeftException failure ? failure : e;
    }
  }
}
