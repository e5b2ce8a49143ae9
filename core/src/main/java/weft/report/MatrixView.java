package weft.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import weft.traffic.BinnedMatrix;
import weft.traffic.Selection;
import weft.traffic.Slices;
import weft.traffic.Traffic;

/**
 * The traffic between ranks, or between hosts, in as much detail as the page has room for.
 *
 * @param job null for all
 * @param slicesNs see {@link Slicing#offsetsNs}
 */
@SuppressWarnings("ArrayRecordComponent") // Only serialised.
record MatrixView(String noun, @Nullable String job, Grid whole, Grid sliced, long[] slicesNs) {
  private static final int MAX_ROWS = 128;

  // Cells of all kinds together. A cell takes up to about 30 bytes, and cuts may double the sliced.
  private static final int MAX_WHOLE_CELLS = 20_000;
  private static final int MAX_SLICED_CELLS = 40_000;

  /** The view of one job has this fraction of the room. */
  private static final int JOB_DIVISOR = 4;

  /** Rows are given up until the time range can be followed at least this finely. */
  private static final int MIN_SLICES = 19;

  /**
   * A matrix for each kind.
   *
   * @param adapters for each row, as {@link BinnedMatrix.Bin#adapter}
   * @param remote for each row, whether all its parties are {@link Traffic#remote}
   * @param partiesPerRow how many neighbours share a row
   * @param cells for each kind, runs of slice, source, destination, messages and bytes
   */
  record Grid(
      List<String> labels,
      List<Integer> adapters,
      List<Boolean> remote,
      int partiesPerRow,
      Map<String, long[]> cells) {
    int cellCount() {
      return cells.values().stream().mapToInt(numbers -> numbers.length / 5).sum();
    }
  }

  /** With no cell marked as hidden from a capture. */
  MatrixView fullyObserved() {
    return new MatrixView(noun, job, observed(whole), observed(sliced), slicesNs);
  }

  private static Grid observed(Grid grid) {
    int rows = grid.labels().size();
    return new Grid(
        grid.labels(),
        Collections.nCopies(rows, -1),
        Collections.nCopies(rows, false),
        grid.partiesPerRow(),
        grid.cells());
  }

  /** {@code traffic} is the selection's, by kind. */
  static MatrixView of(Map<String, Traffic> traffic, Selection selection, Slicing slicing) {
    int divisor = selection.job() == null ? 1 : JOB_DIVISOR;
    Grid finest = grid(traffic, each -> each.binned(MAX_ROWS));
    Grid whole = within(MAX_WHOLE_CELLS / divisor, traffic, finest);
    Grid coarse = within(MAX_SLICED_CELLS / divisor / MIN_SLICES, traffic, whole);
    Slices slices = slicing.into(MAX_SLICED_CELLS / divisor / Math.max(1, coarse.cellCount()));
    int rows = Math.max(1, coarse.labels().size());
    Grid sliced = grid(traffic, each -> each.binnedOverTime(rows, slices));
    boolean allRanks =
        traffic.values().iterator().next().parties().stream().allMatch(p -> p.rank() != null);
    String noun = selection.by() == Selection.By.HOST ? "host" : allRanks ? "rank" : "endpoint";
    return new MatrixView(noun, selection.job(), whole, sliced, slicing.offsetsNs(slices));
  }

  /** The same grid if it has few enough cells; else one with so few rows that any traffic fits. */
  private static Grid within(int maxCells, Map<String, Traffic> traffic, Grid grid) {
    int rows = Integer.highestOneBit((int) Math.sqrt(maxCells / (double) traffic.size()));
    return grid.cellCount() <= maxCells ? grid : grid(traffic, each -> each.binned(rows));
  }

  private static Grid grid(Map<String, Traffic> traffic, Function<Traffic, BinnedMatrix> binning) {
    Map<String, long[]> cells = new LinkedHashMap<>();
    List<BinnedMatrix.Bin> rows = List.of();
    for (Map.Entry<String, Traffic> kind : traffic.entrySet()) {
      BinnedMatrix matrix = binning.apply(kind.getValue());
      rows = matrix.bins();
      cells.put(
          kind.getKey(),
          matrix.cells().stream()
              .flatMapToLong(
                  c -> LongStream.of(c.slice(), c.src(), c.dst(), c.messages(), c.bytes()))
              .toArray());
    }
    return new Grid(
        rows.stream().map(BinnedMatrix.Bin::label).toList(),
        rows.stream().map(BinnedMatrix.Bin::adapter).toList(),
        remote(rows, traffic.values().iterator().next().remote()),
        rows.isEmpty() ? 1 : rows.get(0).size(),
        cells);
  }

  private static List<Boolean> remote(List<BinnedMatrix.Bin> rows, List<Boolean> byParty) {
    List<Boolean> remote = new ArrayList<>();
    int first = 0;
    for (BinnedMatrix.Bin row : rows) {
      remote.add(!byParty.subList(first, first + row.size()).contains(false));
      first += row.size();
    }
    return remote;
  }
}
