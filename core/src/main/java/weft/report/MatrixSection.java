package weft.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.LongStream;
import weft.run.Dataset;
import weft.table.MessageKind;
import weft.table.TimeRange;
import weft.traffic.BinnedMatrix;
import weft.traffic.Selection;
import weft.traffic.Traffic;

/** Who sent how much to whom, by kind: once for the whole run, and once in slices of time. */
final class MatrixSection implements Section {
  private static final int MAX_ROWS = 128;

  // Cells of all kinds together, for ranks and again for hosts. A cell takes up to about 30 bytes.
  private static final int MAX_WHOLE_CELLS = 20_000;
  private static final int MAX_SLICED_CELLS = 40_000;

  /** Rows are given up until the time range can be followed at least this finely. */
  private static final int MIN_SLICES = 25;

  private static final String KINDS =
      "SELECT DISTINCT kind FROM messages UNION SELECT DISTINCT 'collective' FROM collectives";
  private static final String HOSTS = "SELECT count(DISTINCT host) FROM endpoints";

  /**
   * The views that the reader can choose among.
   *
   * @param hasTotals some traffic has no time of its own
   */
  record Matrices(List<View> views, boolean hasTotals) {}

  /** The traffic between ranks, or between hosts. */
  record View(String noun, Grid whole, Grid sliced, int binsPerSlice) {}

  /**
   * A matrix for each kind.
   *
   * @param partiesPerRow how many neighbours share a row
   * @param cells for each kind, runs of slice, source, destination, messages and bytes
   */
  record Grid(List<String> labels, int partiesPerRow, Map<String, long[]> cells) {
    int cellCount() {
      return cells.values().stream().mapToInt(numbers -> numbers.length / 5).sum();
    }
  }

  @Override
  public Optional<Content> read(Dataset data, TimeBins bins) {
    List<String> present = data.list(String.class, KINDS);
    List<MessageKind> kinds =
        List.of(MessageKind.values()).stream().filter(k -> present.contains(k.label())).toList();
    if (kinds.isEmpty()) {
      return Optional.empty();
    }
    List<View> views = new ArrayList<>(List.of(view(data, bins, kinds, Selection.By.RANK)));
    if (views.get(0).whole().cellCount() == 0) {
      return Optional.empty();
    }
    if (data.list(Long.class, HOSTS).get(0) > 1) {
      views.add(view(data, bins, kinds, Selection.By.HOST));
    }
    TimeRange narrowed = new TimeRange(bins.startNs() + 1, Long.MAX_VALUE);
    boolean hasTotals =
        new Traffic(data, new Selection(null, Selection.By.RANK, narrowed)).cutsTotals();
    return Optional.of(new Content("matrix", "Traffic", List.of(), new Matrices(views, hasTotals)));
  }

  private static View view(Dataset data, TimeBins bins, List<MessageKind> kinds, Selection.By by) {
    Map<String, Traffic> traffic = new LinkedHashMap<>();
    kinds.forEach(
        k -> traffic.put(k.label(), new Traffic(data, new Selection(k, by, TimeRange.ALL))));
    Grid whole = within(MAX_WHOLE_CELLS, traffic, grid(traffic, each -> each.binned(MAX_ROWS)));
    Grid coarse = within(MAX_SLICED_CELLS / MIN_SLICES, traffic, whole);
    int slices = MAX_SLICED_CELLS / Math.max(1, coarse.cellCount());
    int binsPerSlice = (bins.count() + slices - 1) / slices;
    long sliceNs = binsPerSlice * bins.widthNs();
    int rows = Math.max(1, coarse.labels().size());
    Grid sliced = grid(traffic, each -> each.binnedOverTime(rows, bins.startNs(), sliceNs));
    boolean hasRanks =
        traffic.values().iterator().next().parties().stream().anyMatch(p -> p.rank() != null);
    String noun = by == Selection.By.HOST ? "host" : hasRanks ? "rank" : "endpoint";
    return new View(noun, whole, sliced, binsPerSlice);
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
    List<String> labels = rows.stream().map(BinnedMatrix.Bin::label).toList();
    return new Grid(labels, rows.isEmpty() ? 1 : rows.get(0).size(), cells);
  }
}
