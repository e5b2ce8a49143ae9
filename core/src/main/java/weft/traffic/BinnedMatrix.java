package weft.traffic;

import java.util.List;

/**
 * A traffic matrix in which neighbouring parties share a row and a column.
 *
 * @param bins the rows, which are also the columns
 * @param cells those with traffic, ordered by slice, then source, then destination
 */
public record BinnedMatrix(List<Bin> bins, List<Cell> cells) {
  /** Whether a capture cannot see what one bin sends to another: it never leaves an adapter. */
  public boolean isUnobservable(int src, int dst) {
    int adapter = bins.get(src).adapter();
    return adapter != Bin.NO_ADAPTER && adapter == bins.get(dst).adapter();
  }

  /**
   * The {@code size} parties from {@code first} to {@code last}.
   *
   * @param adapter numbers the captured adapter that they all are behind
   */
  public record Bin(Party first, Party last, int size, int adapter) {
    /** The parties were not captured, or are behind several adapters. */
    public static final int NO_ADAPTER = -1;

    /** "3", "0-63" or "node1..node8". */
    public String label() {
      return size == 1
          ? first.label()
          : first.label() + (last.rank() == null ? ".." : "-") + last.label();
    }
  }

  /**
   * The traffic from one bin to another.
   *
   * @param slice the stretch of time, counted from 0; always 0 in a matrix of the whole selection
   * @param src a position in {@code bins}, as is {@code dst}
   */
  public record Cell(int slice, int src, int dst, long messages, long bytes) {}
}
