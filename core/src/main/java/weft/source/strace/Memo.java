package weft.source.strace;

import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Remembers what stretches of bytes stand for. Of two that share a slot, it keeps the later. */
final class Memo<T> {
  private static final int SLOTS = 1 << 12;
  private static final int LONGEST_KEY = 1 << 11;

  private static final class Entry<T> {
    final byte[] key;
    final T value;

    Entry(byte[] key, T value) {
      this.key = key;
      this.value = value;
    }
  }

  @SuppressWarnings("unchecked")
  private final @Nullable Entry<T>[] entries = (Entry<T>[]) new Entry<?>[SLOTS];

  private final Function<byte[], T> meaning;

  Memo(Function<byte[], T> meaning) {
    this.meaning = meaning;
  }

  T get(byte[] bytes, int from, int to) {
    int slot = Bytes.hash(bytes, from, to) & (SLOTS - 1);
    Entry<T> entry = entries[slot];
    if (entry == null || !Arrays.equals(entry.key, 0, entry.key.length, bytes, from, to)) {
      byte[] key = Arrays.copyOfRange(bytes, from, to);
      entry = new Entry<>(key, meaning.apply(key));
      if (key.length <= LONGEST_KEY) {
        entries[slot] = entry;
      }
    }
    return entry.value;
  }
}
