package weft.source.log;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * Remembers what was made of a field's recent values, since a log names the same few things. They
 * lie side by side in a few arrays, so that thousands of them stay in the processor's cache.
 */
final class Memo<T> {
  static final int LONGEST_KEPT = 80;

  /** After so many, all are forgotten. */
  private static final int MOST_KEPT = Character.MAX_VALUE / 2;

  private static final int SLOT_BITS = 16;

  private final Function<String, T> maker;
  private final List<T> made = new ArrayList<>();

  /** Open addressing: an index plus one. */
  private char[] slots = new char[256];

  private byte[] keys = new byte[LONGEST_KEPT];

  /** Where each key begins, and then where the last one ends. */
  private int[] starts = new int[slots.length];

  Memo(Function<String, T> maker) {
    this.maker = maker;
  }

  /** The line must have the field. */
  T of(Line line, Field field) {
    return of(line, line.start(field), line.end(field));
  }

  /** A field that the line lacks counts as empty. */
  T orOfEmpty(Line line, Field field) {
    boolean given = line.has(field);
    return of(line, given ? line.start(field) : 0, given ? line.end(field) : 0);
  }

  T of(Line line, int from, int to) {
    int index = slots[slot(line.bytes, from, to)] - 1;
    return index >= 0 ? made.get(index) : make(line, from, to);
  }

  /** The one that has this key, or else the free one for it. */
  private int slot(byte[] bytes, int from, int to) {
    int mask = slots.length - 1;
    int at = (int) (Scan.hash(0, bytes, from, to) >>> (Long.SIZE - SLOT_BITS)) & mask;
    while (slots[at] != 0
        && !Arrays.equals(keys, starts[slots[at] - 1], starts[slots[at]], bytes, from, to)) {
      at = (at + 1) & mask;
    }
    return at;
  }

  private T make(Line line, int from, int to) {
    T value = maker.apply(line.text(from, to));
    if (to - from <= LONGEST_KEPT) {
      makeRoom();
      int start = starts[made.size()];
      System.arraycopy(line.bytes, from, keys, start, to - from);
      made.add(value);
      starts[made.size()] = start + to - from;
      slots[slot(line.bytes, from, to)] = (char) made.size();
    }
    return value;
  }

  private void makeRoom() {
    if (made.size() == MOST_KEPT) {
      made.clear();
      Arrays.fill(slots, (char) 0);
    } else if (made.size() == slots.length / 4 && slots.length < 1 << SLOT_BITS) {
      slots = new char[2 * slots.length];
      starts = Arrays.copyOf(starts, slots.length);
      for (int i = 0; i < made.size(); i++) {
        slots[slot(keys, starts[i], starts[i + 1])] = (char) (i + 1);
      }
    }
    if (starts[made.size()] + LONGEST_KEPT > keys.length) {
      keys = Arrays.copyOf(keys, 2 * keys.length);
    }
  }
}
