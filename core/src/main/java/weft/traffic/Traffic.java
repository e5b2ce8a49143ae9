package weft.traffic;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import weft.run.Dataset;
import weft.table.TimeRange;
import weft.traffic.BinnedMatrix.Cell;

/**
 * The traffic matrix of a data set: its messages, and the logical traffic of its collectives. Ranks
 * with one number in several runs or jobs count as one party.
 */
public final class Traffic {
  // A total is dated by the start of its stretch, so one that began after the range lies outside.
  private static final String CUT_TOTALS =
      """
      SELECT count(*) > 0 FROM (
        SELECT time_ns FROM %s
        WHERE time_ns IS NULL OR count > 1
          OR (origin = 'logical' AND send_call IS NULL AND recv_done_call IS NULL)
        UNION ALL SELECT time_ns FROM %s WHERE call IS NULL OR count > 1)
      WHERE time_ns IS NULL OR (? AND time_ns <= ?)
      """;

  private static final Comparator<Cell> LIGHTEST_FIRST =
      Comparator.comparingLong(Cell::bytes)
          .thenComparingLong(Cell::messages)
          .thenComparingInt(cell -> -cell.src())
          .thenComparingInt(cell -> -cell.dst());

  /** The sums over all pairs with traffic, and the pairs with the most bytes, heaviest first. */
  public record Summary(long pairs, long messages, long bytes, List<Pair> heaviest) {}

  private final Dataset data;
  private final Selection selection;
  private final Axis axis;

  public Traffic(Dataset data, Selection selection) {
    this.data = data;
    this.selection = selection;
    axis = Axis.of(data, selection);
  }

  /** In order: ranks by number, then hosts or addresses. Silent ranks are among them. */
  public List<Party> parties() {
    return axis.parties();
  }

  /**
   * For each party, whether it is away from the {@link Vantage}. Two such cannot be seen to talk.
   */
  public List<Boolean> remote() {
    return Vantage.of(data)
        .map(axis::awayFrom)
        .orElse(Collections.nCopies(parties().size(), false));
  }

  /** The jobs that a capture saw, if several: their ranks of one number are added up. */
  public List<String> mixedJobs() {
    return axis.capturedJobs().size() > 1 ? axis.capturedJobs() : List.of();
  }

  /** Streams the pairs with traffic, ordered by source and then by destination. */
  public void forEachPair(Consumer<Pair> action) {
    new MatrixScan(data, selection, axis)
        .whole(
            (slice, src, dst, messages, bytes) -> action.accept(pair(src, dst, messages, bytes)));
  }

  /** Walks all pairs, and keeps the {@code heaviest} of them. */
  public Summary summary(int heaviest) {
    Summing sums = new Summing(heaviest);
    new MatrixScan(data, selection, axis).whole(sums);
    List<Pair> pairs =
        sums.kept.stream()
            .sorted(LIGHTEST_FIRST.reversed())
            .map(cell -> pair(cell.src(), cell.dst(), cell.messages(), cell.bytes()))
            .toList();
    return new Summary(sums.pairs, sums.messages, sums.bytes, pairs);
  }

  /** The matrix in at most {@code maxBins} rows and columns. */
  public BinnedMatrix binned(int maxBins) {
    Axis coarse = axis.binned(maxBins);
    List<Cell> cells = new ArrayList<>();
    new MatrixScan(data, selection, coarse).whole(into(cells));
    return new BinnedMatrix(coarse.bins(), List.copyOf(cells));
  }

  /**
   * One such matrix for each {@code sliceNs} from {@code startNs} on. Earlier traffic is left out,
   * as is traffic without a time.
   */
  public BinnedMatrix binnedOverTime(int maxBins, long startNs, long sliceNs) {
    return binnedOverTime(maxBins, new Slices(startNs, sliceNs, List.of()));
  }

  /** The same for slices that need not be equally long. */
  public BinnedMatrix binnedOverTime(int maxBins, Slices slices) {
    Axis coarse = axis.binned(maxBins);
    List<Cell> cells = new ArrayList<>();
    new MatrixScan(data, selection, coarse).sliced(slices, into(cells));
    return new BinnedMatrix(coarse.bins(), List.copyOf(cells));
  }

  /** Whether the range may cut through totals, whose messages have no times of their own. */
  public boolean cutsTotals() {
    TimeRange range = selection.range();
    if (range.equals(TimeRange.ALL)) {
      return false;
    }
    boolean narrows =
        data.span()
            .map(span -> range.startNs() > span.startNs() || range.endNs() < span.endNs())
            .orElse(false);
    String sql = CUT_TOTALS.formatted(selection.messages(), selection.collectives());
    return data.list(Boolean.class, sql, narrows, range.endNs()).get(0);
  }

  private Pair pair(int src, int dst, long messages, long bytes) {
    return new Pair(parties().get(src), parties().get(dst), messages, bytes);
  }

  private static MatrixScan.CellSink into(List<Cell> cells) {
    return (slice, src, dst, messages, bytes) ->
        cells.add(new Cell(slice, src, dst, messages, bytes));
  }

  private static final class Summing implements MatrixScan.CellSink {
    private final PriorityQueue<Cell> kept = new PriorityQueue<>(LIGHTEST_FIRST);
    private final int limit;
    private long pairs;
    private long messages;
    private long bytes;

    Summing(int limit) {
      this.limit = limit;
    }

    @Override
    public void accept(int slice, int src, int dst, long cellMessages, long cellBytes) {
      pairs++;
      messages += cellMessages;
      bytes += cellBytes;
      Cell cell = new Cell(slice, src, dst, cellMessages, cellBytes);
      if (kept.size() < limit) {
        kept.add(cell);
      } else if (limit > 0 && LIGHTEST_FIRST.compare(cell, kept.element()) > 0) {
        kept.remove();
        kept.add(cell);
      }
    }
  }
}
