package weft.source.log;

import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Remembers what was made of a field's recent values, since a log names the same few things. */
final class Memo<T> {
  private static final int SLOT_BITS = 14;
  static final int LONGEST_KEPT = 80;

  private static final class Entry<T> {
    final byte[] bytes;
    final T value;

    Entry(byte[] bytes, T value) {
      this.bytes = bytes;
      this.value = value;
    }
  }

  @SuppressWarnings("unchecked")
  private final @Nullable Entry<T>[] entries = (Entry<T>[]) new Entry<?>[1 << SLOT_BITS];

  private final Function<String, T> maker;

  Memo(Function<String, T> maker) {
    this.maker = maker;
  }

  /** The line must have the field. */
  T of(Line line, Field field) {
    return of(line, line.start(field), line.end(field));
  }

  T of(Line line, int from, int to) {
    int slot = (int) (Scan.hash(0, line.bytes, from, to) >>> (Long.SIZE - SLOT_BITS));
    Entry<T> entry = entries[slot];
    if (entry != null
        && entry.bytes.length == to - from
        && Scan.holds(line.bytes, from, to, entry.bytes)) {
      return entry.value;
    }
    T value = maker.apply(line.text(from, to));
    if (to - from <= LONGEST_KEPT) {
      entries[slot] = new Entry<>(Arrays.copyOfRange(line.bytes, from, to), value);
    }
    return value;
  }
}
