package weft.run;

import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import weft.Futures;
import weft.parquet.Batch;
import weft.parquet.Stamp;
import weft.table.Id;
import weft.table.Row;
import weft.table.RowSink;
import weft.table.Table;

/** Turns one source's rows into part files. One batch is written while the next fills. */
final class PartSink implements RowSink {
  private final Path staging;
  private final Stamp stamp;
  private final Consumer<String> warnings;
  private final Map<Table, Batch> filling = new EnumMap<>(Table.class);
  private final Map<Table, Batch> spare = new EnumMap<>(Table.class);
  private final Map<Table, TableParts> parts = new EnumMap<>(Table.class);
  private CompletableFuture<Void> writing = CompletableFuture.completedFuture(null);

  PartSink(Path staging, Stamp stamp, Consumer<String> warnings) {
    this.staging = staging;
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
    return parts.values().stream().mapToInt(table -> table.ids(space)).max().orElse(0);
  }

  /** Writes what is left, and names all parts. */
  Map<Table, List<String>> finish() {
    filling.values().stream().filter(batch -> batch.size() > 0).forEach(this::write);
    Futures.await(writing);
    Map<Table, List<String>> names = new EnumMap<>(Table.class);
    parts.forEach((table, written) -> names.put(table, written.finish()));
    return names;
  }

  /** Waits until nothing is being written, whatever came of it. */
  void abandon() {
    writing.exceptionally(failure -> null).join();
    parts.values().forEach(TableParts::abandon);
  }

  private void write(Batch batch) {
    Futures.await(writing);
    TableParts target =
        parts.computeIfAbsent(batch.table(), t -> new TableParts(staging, t, stamp));
    writing = CompletableFuture.runAsync(() -> target.add(batch));
  }
}
