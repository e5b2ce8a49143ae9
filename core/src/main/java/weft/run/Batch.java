package weft.run;

import it.unimi.dsi.fastutil.objects.Object2IntLinkedOpenHashMap;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import weft.table.Column;
import weft.table.Row;
import weft.table.Table;

/**
 * The rows of one part file, held by column. Every cell is a {@code long}: a double as its bits,
 * and text as its position in the column's dictionary, counted from 1 as SQL lists are. Handing the
 * database positions in place of strings makes writing a third faster.
 */
final class Batch {
  static final long NULL = Long.MIN_VALUE;
  private static final int MAX_ROWS = 1 << 19;
  private static final int FIRST_CAPACITY = 256;

  private final Table table;
  private final List<Cells> columns = new ArrayList<>();
  private int capacity = FIRST_CAPACITY;
  private int size;

  Batch(Table table) {
    this.table = table;
    table.columns().forEach(column -> columns.add(new Cells(column)));
  }

  Table table() {
    return table;
  }

  List<Cells> columns() {
    return columns;
  }

  int size() {
    return size;
  }

  boolean isFull() {
    return size == MAX_ROWS;
  }

  void add(Row row) {
    if (size == capacity) {
      capacity = Math.min(MAX_ROWS, capacity * 8);
      columns.forEach(cells -> cells.values = Arrays.copyOf(cells.values, capacity));
    }
    for (int i = 0; i < columns.size(); i++) {
      Cells cells = columns.get(i);
      cells.values[size] = cells.encode(row);
    }
    size++;
  }

  /** Empties the batch and keeps its room. */
  void clear() {
    size = 0;
    for (Cells cells : columns) {
      cells.dictionary.clear();
      cells.lastText = null;
    }
  }

  /** One column's cells. */
  static final class Cells {
    private final Column column;
    private final Object2IntLinkedOpenHashMap<String> dictionary =
        new Object2IntLinkedOpenHashMap<>();
    private @Nullable ToLongFunction<Row> primitive;
    private @Nullable Function<Row, @Nullable Object> boxed;
    private long[] values = new long[FIRST_CAPACITY];
    private @Nullable String lastText;
    private int lastPosition;

    private Cells(Column column) {
      this.column = column;
    }

    Column column() {
      return column;
    }

    long get(int row) {
      return values[row];
    }

    String[] dictionary() {
      return dictionary.keySet().toArray(new String[0]);
    }

    private long encode(Row row) {
      if (primitive != null) {
        return primitive.applyAsLong(row);
      }
      if (boxed == null) {
        bindAccessor();
        return encode(row);
      }
      Object value = boxed.apply(row);
      if (value == null) {
        return NULL;
      }
      return switch (column.type()) {
        case INTEGER -> (Integer) value;
        case BIGINT -> (Long) value;
        case BOOLEAN -> (Boolean) value ? 1 : 0;
        // Adding zero turns -0.0, whose bits are those of NULL, into 0.0.
        case DOUBLE -> Double.doubleToLongBits((Double) value + 0.0);
        case VARCHAR -> position((String) value);
      };
    }

    private int position(String text) {
      if (!text.equals(lastText)) {
        lastText = text;
        lastPosition = dictionary.getInt(text);
        if (lastPosition == 0) {
          lastPosition = dictionary.size() + 1;
          dictionary.put(text, lastPosition);
        }
      }
      return lastPosition;
    }

    /** Makes a lambda of the record's accessor, which runs several times faster than reflection. */
    @SuppressWarnings("unchecked")
    private void bindAccessor() {
      try {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        MethodHandle accessor = lookup.unreflect(column.accessor());
        Class<?> type = accessor.type().returnType();
        boolean integral = type == int.class || type == long.class;
        Class<?> result = integral ? long.class : Object.class;
        Object lambda =
            LambdaMetafactory.metafactory(
                    lookup,
                    integral ? "applyAsLong" : "apply",
                    MethodType.methodType(integral ? ToLongFunction.class : Function.class),
                    MethodType.methodType(result, Object.class),
                    accessor,
                    accessor.type().changeReturnType(result))
                .getTarget()
                .invoke();
        if (integral) {
          primitive = (ToLongFunction<Row>) lambda;
        } else {
          boxed = (Function<Row, @Nullable Object>) lambda;
        }
      } catch (Throwable e) {
        throw new LinkageError("cannot read " + column.name(), e);
      }
    }
  }
}
