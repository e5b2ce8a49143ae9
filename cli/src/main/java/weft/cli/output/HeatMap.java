package weft.cli.output;

import java.io.PrintWriter;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.ToLongFunction;
import weft.traffic.BinnedMatrix;
import weft.traffic.BinnedMatrix.Cell;
import weft.traffic.Party;
import weft.units.Human;

/** Draws a traffic matrix on a terminal: senders down, receivers across, on a logarithmic scale. */
public final class HeatMap {
  /** The nearest of the 256 terminal colours to viridis, whose lightness rises throughout. */
  private static final int[] COLOURS = {53, 60, 25, 30, 36, 71, 149, 226};

  private static final String SHADES = "░▒▓█";
  private static final int NO_TRAFFIC = -1;
  private static final int UNOBSERVABLE = -2;
  private static final int MIN_CELL_WIDTH = 2;
  private static final int MAX_CELL_WIDTH = 4;
  private static final int MAX_LABEL_WIDTH = 20;
  private static final int MIN_ROWS = 16;
  private static final int MAX_ROWS = 64;

  private final Terminal terminal;
  private final int labelWidth;

  /** Leaves room for the labels of these parties. */
  public HeatMap(Terminal terminal, List<Party> parties) {
    this.terminal = terminal;
    int longest = parties.stream().mapToInt(party -> label(party).length()).max().orElse(1);
    labelWidth = Math.min(longest, Math.min(MAX_LABEL_WIDTH, terminal.columns() / 4 + 1));
  }

  /** The most rows that fit, if {@code otherLines} are to stay on the screen as well. */
  public int maxBins(int otherLines) {
    int high = Math.max(MIN_ROWS, Math.min(MAX_ROWS, terminal.lines() - otherLines));
    return Math.max(1, Math.min(high, gridWidth() / MIN_CELL_WIDTH));
  }

  /** Prints the column labels, a line for each row, and the legend. The matrix has traffic. */
  public void print(BinnedMatrix matrix, PrintWriter screen) {
    PrintWriter out = InertWriter.raw(screen);
    boolean byBytes = matrix.cells().stream().anyMatch(cell -> cell.bytes() > 0);
    ToLongFunction<Cell> value = cell -> byBytes ? cell.bytes() : cell.messages();
    LongSummaryStatistics range =
        matrix.cells().stream().mapToLong(value).filter(each -> each > 0).summaryStatistics();
    int size = matrix.bins().size();
    int[][] levels = emptyCells(matrix);
    for (Cell cell : matrix.cells()) {
      levels[cell.src()][cell.dst()] = level(value.applyAsLong(cell), range);
    }

    int cellWidth = Math.max(MIN_CELL_WIDTH, Math.min(MAX_CELL_WIDTH, gridWidth() / size));
    out.println(columnLabels(matrix, cellWidth));
    for (int row = 0; row < size; row++) {
      String label = label(matrix.bins().get(row).first());
      StringBuilder line = new StringBuilder(" ".repeat(Math.max(0, labelWidth - label.length())));
      line.append(shortened(label)).append(' ');
      Arrays.stream(levels[row]).forEach(level -> line.append(paint(level, cellWidth)));
      out.println(line);
    }
    boolean hides =
        Arrays.stream(levels).flatMapToInt(Arrays::stream).anyMatch(level -> level == UNOBSERVABLE);
    out.println(legend(range, byBytes) + (hides ? "  ? unobservable (same adapter)" : ""));
  }

  private static int[][] emptyCells(BinnedMatrix matrix) {
    int[][] levels = new int[matrix.bins().size()][matrix.bins().size()];
    for (int src = 0; src < levels.length; src++) {
      for (int dst = 0; dst < levels.length; dst++) {
        levels[src][dst] = matrix.isUnobservable(src, dst) ? UNOBSERVABLE : NO_TRAFFIC;
      }
    }
    return levels;
  }

  private int gridWidth() {
    return terminal.columns() - labelWidth - 1;
  }

  private int levelCount() {
    return terminal.colour() ? COLOURS.length : SHADES.length();
  }

  private int level(long value, LongSummaryStatistics range) {
    if (value >= range.getMax()) {
      return levelCount() - 1;
    }
    if (value <= range.getMin()) {
      return 0;
    }
    double least = (double) range.getMin();
    double fraction = Math.log(value / least) / Math.log(range.getMax() / least);
    return Math.min(levelCount() - 1, (int) (fraction * levelCount()));
  }

  private String paint(int level, int width) {
    if (level == NO_TRAFFIC || level == UNOBSERVABLE) {
      return (level == NO_TRAFFIC ? "·" : "?") + " ".repeat(width - 1);
    }
    return terminal.colour()
        ? "\033[38;5;" + COLOURS[level] + "m" + "█".repeat(width) + "\033[0m"
        : SHADES.substring(level, level + 1).repeat(width);
  }

  /** Labels every n-th column, with n the least that keeps them apart. */
  private String columnLabels(BinnedMatrix matrix, int cellWidth) {
    StringBuilder line = new StringBuilder();
    for (int column = 0; column < matrix.bins().size(); column += labelWidth / cellWidth + 1) {
      String label = shortened(label(matrix.bins().get(column).first()));
      int start = labelWidth + 1 + column * cellWidth;
      if (start + label.length() <= terminal.columns()) {
        line.append(" ".repeat(start - line.length())).append(label);
      }
    }
    return line.toString();
  }

  private String legend(LongSummaryStatistics range, boolean byBytes) {
    String none = paint(NO_TRAFFIC, MIN_CELL_WIDTH) + "none  ";
    String most = amount(range.getMax(), byBytes);
    if (range.getMin() == range.getMax()) {
      return none + paint(levelCount() - 1, MIN_CELL_WIDTH) + " " + most;
    }
    StringBuilder ramp = new StringBuilder();
    for (int level = 0; level < levelCount(); level++) {
      ramp.append(paint(level, 1));
    }
    return none + amount(range.getMin(), byBytes) + " " + ramp + " " + most + " (log)";
  }

  /** Hosts differ at the ends of their names. */
  private String shortened(String label) {
    return label.length() <= labelWidth
        ? label
        : "…" + label.substring(label.length() - labelWidth + 1);
  }

  private static String amount(long value, boolean bytes) {
    return bytes ? Human.bytes((double) value) : Human.count(value, "message");
  }

  private static String label(Party party) {
    return TerminalText.plain(party.label());
  }
}
