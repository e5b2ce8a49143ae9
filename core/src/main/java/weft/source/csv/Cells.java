package weft.source.csv;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import weft.units.Dates;

/** The text of one column of a {@link Grid}, packed so that a cell costs no object. */
public final class Cells {
  private static final int JUDGED_CELLS = 2000;
  private static final double TYPICAL_SHARE = 0.8;
  private static final Set<String> NO_VALUE =
      Set.of("", "-", "--", "?", "na", "n/a", "#n/a", "nan", "null", "none", "unknown", "\\n");

  /** What most cells hold. */
  public enum Kind {
    NUMBERS,
    DATES,
    TEXT
  }

  private final String name;
  private final int index;
  private final StringBuilder text = new StringBuilder();
  private final IntArrayList ends = IntArrayList.of(0);

  Cells(String name, int index) {
    this.name = name;
    this.index = index;
  }

  /** As the header spells it. */
  public String name() {
    return name;
  }

  public String text(int row) {
    return text.substring(ends.getInt(row), ends.getInt(row + 1));
  }

  /** Whether the cell is empty or says so, as {@code NA} does. Text may mean such words. */
  public boolean isBlank(int row) {
    return NO_VALUE.contains(text(row).toLowerCase(Locale.ROOT));
  }

  public Kind kind() {
    List<String> cells = sample();
    if (cells.isEmpty()) {
      return text.isEmpty() ? Kind.NUMBERS : Kind.TEXT;
    }
    if (mostly(cells, Numbers::looksNumeric)) {
      return Kind.NUMBERS;
    }
    return mostly(cells, Dates::looksLike) ? Kind.DATES : Kind.TEXT;
  }

  int index() {
    return index;
  }

  void add(String cell) {
    ends.add(text.append(cell).length());
  }

  /** Cells that are not blank, from all over the column. */
  List<String> sample() {
    int[] filled = IntStream.range(0, ends.size() - 1).filter(row -> !isBlank(row)).toArray();
    int step = 1 + filled.length / JUDGED_CELLS;
    return IntStream.iterate(0, at -> at < filled.length, at -> at + step)
        .mapToObj(at -> text(filled[at]))
        .toList();
  }

  private static boolean mostly(List<String> cells, Predicate<String> test) {
    return cells.stream().filter(test).count() >= TYPICAL_SHARE * cells.size();
  }
}
