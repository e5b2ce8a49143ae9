package weft.phases;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The traffic of some sends by pair. What a party gave to a whole group stays one cell. */
final class Matrix {
  /** A cell under this share of the typical one is a stray. */
  private static final double STRAY = 0.2;

  /** The share of the weight that must be left without the strays. */
  private static final double BULK = 0.85;

  private static final double RESEMBLANCE = 0.7;
  private static final double UNEVENNESS = 0.15;
  private static final double NEAR = 2.5;

  /** The sum of one pair's sends. */
  static final class Cell {
    private final Send first;
    private long sends;
    private long bytes;

    private Cell(Send first) {
      this.first = first;
    }

    int src() {
      return first.src();
    }

    int dst() {
      return first.dst();
    }

    int peers() {
      return first.peers();
    }

    long sends() {
      return sends;
    }

    long bytes() {
      return bytes;
    }
  }

  private final Long2ObjectOpenHashMap<Cell> cells = new Long2ObjectOpenHashMap<>(4);
  private long sends;
  private long messages;
  private long bytes;
  private long collectiveSends;
  private long rows;
  private long turns;

  static Matrix of(Sends sends, int[] indexes) {
    Matrix matrix = new Matrix();
    matrix.add(sends, indexes);
    return matrix;
  }

  void add(Sends from, int[] indexes) {
    Int2IntOpenHashMap lastPeer = new Int2IntOpenHashMap();
    lastPeer.defaultReturnValue(Integer.MIN_VALUE);
    for (int index : indexes) {
      Send send = from.get(index);
      Cell cell = cells.computeIfAbsent(send.pair(), pair -> new Cell(send));
      cell.sends += send.count();
      cell.bytes += send.bytes();
      sends += send.count();
      messages += send.messages();
      bytes += send.bytes();
      collectiveSends += send.collective() ? send.count() : 0;
      rows++;
      turns += lastPeer.put(send.src(), send.dst()) == send.dst() ? 0 : 1;
    }
  }

  Collection<Cell> cells() {
    return cells.values();
  }

  long bytes() {
    return bytes;
  }

  double meanSize() {
    return (double) bytes / messages;
  }

  /** How often the matrix was sent: the mean number of sends in a cell. */
  double rounds() {
    return (double) sends / cells.size();
  }

  boolean isCollective() {
    return 2 * collectiveSends > sends;
  }

  /** How many sends in a row a party makes to one peer, on average. */
  double burst() {
    return (double) rows / turns;
  }

  /** The share of this matrix's sends that are on pairs of the other. */
  double shareWithin(Matrix other) {
    double within = 0;
    for (Cell cell : cells.values()) {
      within += other.cells.containsKey(cell.first.pair()) ? cell.sends : 0;
    }
    return within / sends;
  }

  IntSet senders() {
    return IntOpenHashSet.toSet(cells().stream().mapToInt(Cell::src));
  }

  boolean sharesSenderWith(Matrix other) {
    IntSet theirs = other.senders();
    return cells().stream().anyMatch(cell -> theirs.contains(cell.src()));
  }

  /** Whether both matrices together have just one sender, or just one receiver. */
  boolean sharesRootWith(Matrix other) {
    List<Cell> both = Stream.concat(cells().stream(), other.cells().stream()).toList();
    return both.stream().allMatch(cell -> cell.src() == both.get(0).src())
        || both.stream().allMatch(cell -> cell.dst() == both.get(0).dst());
  }

  boolean resembles(Matrix other) {
    return shareWithin(other) >= RESEMBLANCE && other.shareWithin(this) >= RESEMBLANCE;
  }

  /** The number of sends that at least half of the cells have; 0 if there is none. */
  long level() {
    long[] sorted = cells().stream().mapToLong(Cell::sends).sorted().toArray();
    long median = sorted[sorted.length / 2];
    return 2 * LongStream.of(sorted).filter(each -> each == median).count() >= sorted.length
        ? median
        : 0;
  }

  /** Whether the cells differ little from their mean, taken together. */
  boolean isEven() {
    double mean = rounds();
    double excess = cells().stream().mapToDouble(cell -> Math.abs(cell.sends - mean)).sum();
    return excess <= UNEVENNESS * sends;
  }

  /** Whether all cells are alike, as they are in a loop that may have been cut in mid-round. */
  boolean isUniform() {
    LongSummaryStatistics counts = cells().stream().mapToLong(Cell::sends).summaryStatistics();
    return counts.getMax() - counts.getMin() <= 1;
  }

  /**
   * Leaves out the cells that are far lighter than the one in the middle of the weight, unless they
   * add up to much.
   */
  static List<Cell> withoutStrays(List<Cell> cells, ToLongFunction<Cell> weight) {
    List<Cell> sorted = cells.stream().sorted(Comparator.comparingLong(weight)).toList();
    long total = sorted.stream().mapToLong(weight).sum();
    int middle = 0;
    for (long sum = 0; middle < sorted.size() - 1; middle++) {
      sum += weight.applyAsLong(sorted.get(middle));
      if (2 * sum > total) {
        break;
      }
    }
    double least = STRAY * weight.applyAsLong(sorted.get(middle));
    List<Cell> kept = sorted.stream().filter(each -> weight.applyAsLong(each) >= least).toList();
    return kept.stream().mapToLong(weight).sum() >= BULK * total ? kept : sorted;
  }

  /** Whether two sizes or counts are of one order. */
  static boolean isNear(double a, double b) {
    return a <= NEAR * b && b <= NEAR * a;
  }
}
