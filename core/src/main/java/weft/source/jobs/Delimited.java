package weft.source.jobs;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Cuts a record of Slurm's into the cells of its columns, though cells may hold the delimiter. */
final class Delimited {
  /** Stands for any run of blanks. */
  static final String BLANKS = " ";

  /** A spreadsheet may have saved a file with one of these, and put cells in quotes. */
  static final List<String> OF_SPREADSHEETS = List.of(",", ";", "\t");

  private static final int MAX_PIECES = 1 << 15;

  /**
   * @param misfits how many of the cells do not look as their column's do
   */
  record Cells(List<String> cells, int misfits) {}

  private final String delimiter;
  private final CellKind[] kinds;

  Delimited(String delimiter, List<String> header) {
    this.delimiter = delimiter;
    kinds = header.stream().map(CellKind::of).toArray(CellKind[]::new);
  }

  static String[] pieces(String text, String delimiter) {
    if (delimiter.equals(BLANKS)) {
      return StringUtils.split(text, null, MAX_PIECES);
    }
    String[] pieces =
        StringUtils.splitByWholeSeparatorPreserveAllTokens(text, delimiter, MAX_PIECES);
    return OF_SPREADSHEETS.contains(delimiter) && text.indexOf('"') >= 0
        ? withQuotesClosed(pieces, delimiter)
        : pieces;
  }

  private static String[] withQuotesClosed(String[] pieces, String delimiter) {
    List<String> joined = new ArrayList<>();
    int opening = -1;
    for (String piece : pieces) {
      opening = piece.startsWith("\"") && opening < 0 ? joined.size() : opening;
      joined.add(piece);
      if (opening >= 0 && piece.endsWith("\"")) {
        List<String> quoted = joined.subList(opening, joined.size());
        String cell = String.join(delimiter, quoted);
        quoted.clear();
        joined.add(cell);
        opening = -1;
      }
    }
    return joined.toArray(String[]::new);
  }

  String[] pieces(String text) {
    return pieces(text, delimiter);
  }

  int columns() {
    return kinds.length;
  }

  int idColumn() {
    return Arrays.asList(kinds).indexOf(CellKind.ID);
  }

  CellKind last() {
    return kinds[kinds.length - 1];
  }

  /** The cheapest way to share out the pieces in order; null if there is none. */
  @Nullable Cells align(String[] pieces) {
    int spare = pieces.length - kinds.length;
    if (spare < 0 || pieces.length >= MAX_PIECES) {
      return null;
    }
    // cost[used]: of the columns so far, if they take that many of the spare pieces.
    long[] cost = new long[spare + 1];
    Arrays.fill(cost, 1, cost.length, CellKind.IMPOSSIBLE);
    boolean[][] extended = new boolean[kinds.length][spare + 1];
    for (int column = 0; column < kinds.length; column++) {
      for (int used = 0; used <= spare; used++) {
        String piece = pieces[column + used];
        if (cost[used] < CellKind.IMPOSSIBLE) {
          cost[used] += kinds[column].costToOpen(piece);
        }
        long longer =
            used == 0
                ? Long.MAX_VALUE
                : cost[used - 1] + kinds[column].costToExtend(delimiter, piece);
        extended[column][used] = longer < cost[used];
        cost[used] = Math.min(cost[used], longer);
      }
    }
    return cost[spare] >= CellKind.IMPOSSIBLE
        ? null
        : new Cells(cells(pieces, extended), (int) (cost[spare] / CellKind.MISFIT));
  }

  private List<String> cells(String[] pieces, boolean[][] extended) {
    String[] cells = new String[kinds.length];
    int used = pieces.length - kinds.length;
    for (int column = kinds.length - 1; column >= 0; column--) {
      int end = column + used + 1;
      while (extended[column][used]) {
        used--;
      }
      cells[column] = String.join(delimiter, Arrays.asList(pieces).subList(column + used, end));
    }
    return Arrays.asList(cells);
  }
}
