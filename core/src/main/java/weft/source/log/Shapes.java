package weft.source.log;

import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Comparator;
import java.util.stream.Collectors;
import weft.units.Human;

/** Counts lines, and keeps the commonest shapes among them: their first words without numbers. */
final class Shapes {
  private static final int MOST_KEPT = 2048;
  private static final int SHOWN = 3;
  private static final int SHAPE_WORDS = 6;
  private static final int SHAPE_BYTES = 80;
  private static final int EXAMPLE_CHARS = 100;

  private static final class Shape {
    final String example;
    final long line;
    long count;

    Shape(String example, long line) {
      this.example = example;
      this.line = line;
    }
  }

  private final Long2ObjectMap<Shape> shapes = new Long2ObjectOpenHashMap<>();
  private long count;
  private boolean thinned;

  void add(Line line, int from) {
    count++;
    long key = shapeOf(line.bytes, from, Math.min(line.to, from + SHAPE_BYTES));
    Shape shape = shapes.get(key);
    if (shape == null) {
      if (shapes.size() == MOST_KEPT) {
        dropRarest();
      }
      String example = Secrets.masked(line, from, Math.min(line.to, from + 2 * EXAMPLE_CHARS));
      shape = new Shape(example, line.number);
      shapes.put(key, shape);
    }
    shape.count++;
  }

  long count() {
    return count;
  }

  /** As in {@code 50 like line 7 "text", 9 like line 12 "text"}. */
  String commonest() {
    return shapes.values().stream()
        .sorted(Comparator.<Shape>comparingLong(s -> -s.count).thenComparingLong(s -> s.line))
        .limit(SHOWN)
        .map(
            shape ->
                "%s%s like line %d \"%s\""
                    .formatted(
                        thinned ? "at least " : "",
                        Human.count(shape.count),
                        shape.line,
                        shown(shape.example)))
        .collect(Collectors.joining(", "));
  }

  private static String shown(String example) {
    String text = example.replaceAll("[\\p{Cc}\\p{Cf}]", " ");
    return text.length() > EXAMPLE_CHARS ? text.substring(0, EXAMPLE_CHARS) + "..." : text;
  }

  /**
   * A word counts up to its first digit, and a word that may be a hexadecimal number not at all.
   */
  private static long shapeOf(byte[] bytes, int from, int to) {
    long shape = 0;
    for (int at = from, words = 0; at < to && words < SHAPE_WORDS; at++) {
      long word = 0;
      boolean plain = false;
      for (; at < to && bytes[at] != ' ' && (bytes[at] < '0' || bytes[at] > '9'); at++) {
        word = word * 31 + bytes[at];
        plain |= (bytes[at] | ' ') > 'f' || bytes[at] < 0;
      }
      at = at < to && bytes[at] != ' ' ? Scan.find(bytes, at, to, (byte) ' ') : at;
      if (plain) {
        shape = Scan.mix(shape, word);
        words++;
      }
    }
    return shape;
  }

  private void dropRarest() {
    long[] counts = shapes.values().stream().mapToLong(shape -> shape.count).sorted().toArray();
    shapes.values().removeIf(shape -> shape.count <= counts[MOST_KEPT / 2]);
    thinned = true;
  }
}
