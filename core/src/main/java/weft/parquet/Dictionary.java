package weft.parquet;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The distinct texts of a column, numbered in order of arrival. They are held as the bytes of their
 * page, so that a column of unique texts leaves the collector no strings to copy.
 */
final class Dictionary {
  private static final int FIRST_SLOTS = 64;
  private static final int MOST_RECENT = 1 << 14;

  /** Longer texts seldom come again as the same object, and a new one's hashCode is slow. */
  private static final int LONGEST_RECENT = 80;

  private final Bytes page = new Bytes();
  private int size;

  /** Where each text begins in the page, and then where the last one ends. */
  private int[] starts = new int[FIRST_SLOTS];

  /** Open addressing, at most half full: a hash in the upper half, the index plus one below. */
  private long[] slots = new long[FIRST_SLOTS];

  /** In front of the slots, since most columns hold the same strings in turn. */
  private @Nullable String[] recent = new String[FIRST_SLOTS];

  private int[] recentIndex = new int[FIRST_SLOTS];

  int size() {
    return size;
  }

  /** In Parquet's plain encoding. */
  Bytes page() {
    return page;
  }

  void clear() {
    page.clear();
    size = 0;
    Arrays.fill(slots, 0);
    Arrays.fill(recent, null);
  }

  /** Adds the text if it is new. */
  int indexOf(String text) {
    if (text.length() > LONGEST_RECENT) {
      return lookUp(text);
    }
    int place = place(text);
    return text.equals(recent[place]) ? recentIndex[place] : remember(text);
  }

  private int place(String text) {
    // Names that count up have hash codes that lie close together.
    return ((text.hashCode() * 0x9E3779B9) >>> Short.SIZE) & (recent.length - 1);
  }

  private int remember(String text) {
    int index = lookUp(text);
    int place = place(text);
    recent[place] = text;
    recentIndex[place] = index;
    return index;
  }

  private int lookUp(String text) {
    byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
    int hash = Bytes.hash(utf8);
    int at = hash & (slots.length - 1);
    for (; slots[at] != 0; at = (at + 1) & (slots.length - 1)) {
      int index = (int) slots[at] - 1;
      if ((int) (slots[at] >> Integer.SIZE) == hash
          && Arrays.equals(
              page.array(),
              starts[index] + Integer.BYTES,
              starts[index + 1],
              utf8,
              0,
              utf8.length)) {
        return index;
      }
    }
    page.fixed(utf8.length, Integer.BYTES).add(utf8, utf8.length);
    starts[++size] = page.size();
    slots[at] = (long) hash << Integer.SIZE | size;
    if (2 * size == slots.length) {
      grow();
    }
    return size - 1;
  }

  private void grow() {
    long[] old = slots;
    slots = new long[2 * old.length];
    for (long slot : old) {
      if (slot != 0) {
        int at = (int) (slot >> Integer.SIZE) & (slots.length - 1);
        while (slots[at] != 0) {
          at = (at + 1) & (slots.length - 1);
        }
        slots[at] = slot;
      }
    }
    starts = Arrays.copyOf(starts, old.length + 1);
    if (recent.length < MOST_RECENT) {
      recent = new String[Math.min(MOST_RECENT, 8 * slots.length)];
      recentIndex = new int[recent.length];
    }
  }
}
