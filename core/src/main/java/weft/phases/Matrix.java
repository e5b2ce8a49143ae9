package weft.phases;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;

/** The traffic of some sends by pair. What a party gave to a whole group stays one cell. */
final class Matrix {
  /** A cell under this share of the typical one is a stray. */
  private static final double STRAY = 0.2;

  private static final double RESEMBLANCE = 0.7;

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

  boolean resembles(Matrix other) {
    return shareWithin(other) >= RESEMBLANCE && other.shareWithin(this) >= RESEMBLANCE;
  }

  /** Whether no cell stands out or falls short by much more than half. */
  boolean isEven() {
    double mean = rounds();
    double excess = cells().stream().mapToDouble(cell -> Math.abs(cell.sends - mean)).sum();
    return excess <= 0.15 * sends;
  }

  /** Leaves out the cells that are far lighter than the one in the middle of the weight. */
  static List<Cell> withoutStrays(List<Cell> cells, ToLongFunction<Cell> weight) {
    List<Cell> sorted = cells.stream().sorted(Comparator.comparingLong(weight)).toList();
    long half = sorted.stream().mapToLong(weight).sum() / 2;
    for (Cell cell : sorted) {
      half -= weight.applyAsLong(cell);
      if (half < 0) {
        double least = STRAY * weight.applyAsLong(cell);
        return sorted.stream().filter(each -> weight.applyAsLong(each) >= least).toList();
      }
    }
    return sorted;
  }
}
