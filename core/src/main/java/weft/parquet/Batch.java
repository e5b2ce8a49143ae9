package weft.parquet;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import weft.table.Column;
import weft.table.Row;
import weft.table.Table;

/** The rows of one row group, held by column. */
public final class Batch {
  /** Not a power of two, which would put the same row of every column in one cache set. */
  private static final int MAX_ROWS = 100_000;

  /** Long texts end a batch early, which bounds its memory. */
  private static final int MAX_TEXT_BYTES = 16 << 20;

  private static final int ROWS_PER_CHECK = 512;
  private static final int FIRST_CAPACITY = 250;
  private static final MethodType SPLIT =
      MethodType.methodType(void.class, Cells[].class, int.class, Row.class);
  private static final Map<Table, MethodHandle> SPLITTERS = new ConcurrentHashMap<>();

  private final Table table;
  private final Cells[] columns;
  private final MethodHandle splitter;
  private int capacity;
  private int size;

  public Batch(Table table) {
    this.table = table;
    columns = Stream.generate(Cells::new).limit(table.columns().size()).toArray(Cells[]::new);
    splitter = SPLITTERS.computeIfAbsent(table, Batch::splitter);
  }

  public Table table() {
    return table;
  }

  public int size() {
    return size;
  }

  public boolean isFull() {
    return size == MAX_ROWS || (size % ROWS_PER_CHECK == 0 && textBytes() > MAX_TEXT_BYTES);
  }

  private long textBytes() {
    return Stream.of(columns).mapToLong(cells -> cells.dictionary().page().size()).sum();
  }

  public void add(Row row) {
    if (size == capacity) {
      capacity = Math.min(MAX_ROWS, Math.max(FIRST_CAPACITY, capacity * 20));
      Stream.of(columns).forEach(cells -> cells.grow(capacity));
    }
    try {
      splitter.invokeExact(columns, size, row);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new AssertionError("a record's accessor throws no checked exception", e);
    }
    size++;
  }

  /** Empties the batch and keeps its room. */
  public void clear() {
    size = 0;
    Stream.of(columns).forEach(Cells::clear);
  }

  Cells cells(int column) {
    return columns[column];
  }

  /**
   * One handle that does {@code columns[i].put(index, row.component())} for every column. The JIT
   * compiles it whole, as if it had been written out for this table.
   */
  private static MethodHandle splitter(Table table) {
    List<Column> columns = table.columns();
    MethodHandle[] steps = new MethodHandle[columns.size()];
    for (int i = 0; i < steps.length; i++) {
      steps[i] = step(i, columns.get(i));
    }
    // Joined as a tree: a chain would be deeper than the JIT inlines.
    for (int width = 1; width < steps.length; width *= 2) {
      for (int i = 0; i + width < steps.length; i += 2 * width) {
        steps[i] = MethodHandles.foldArguments(steps[i + width], steps[i]);
      }
    }
    return steps[0];
  }

  private static MethodHandle step(int index, Column column) {
    try {
      MethodHandles.Lookup lookup = MethodHandles.lookup();
      Class<?> type = column.accessor().getReturnType();
      MethodHandle put =
          lookup.findVirtual(
              Cells.class, "put", MethodType.methodType(void.class, int.class, type));
      MethodHandle cells =
          MethodHandles.insertArguments(MethodHandles.arrayElementGetter(Cells[].class), 1, index);
      return MethodHandles.filterArguments(put, 0, cells, null, lookup.unreflect(column.accessor()))
          .asType(SPLIT);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot read " + column.name(), e);
    }
  }
}
