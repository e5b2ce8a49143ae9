package weft.learn;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which rows train a model and which test it. The same rows always split alike. */
public final class Split {
  private static final int FOLDS = 5;
  private static final int INNER_FOLDS = 3;
  private static final double TRAINED_SHARE = 0.7;
  private static final double[] INNER_WINDOWS = {0.4, 0.6, 0.8};
  private static final long SEED = 1;

  private final @Nullable IntToLongFunction time;
  private final Feature.@Nullable Categories within;
  private final Feature.@Nullable Categories group;

  /** Rows in ascending order. */
  @SuppressWarnings("ArrayRecordComponent")
  record Fold(int[] train, int[] test) {}

  /** Rows that stay together, with the time and the series of the earliest. */
  private record Unit(IntArrayList rows, long time, int series) {}

  private Split(
      @Nullable IntToLongFunction time,
      Feature.@Nullable Categories within,
      Feature.@Nullable Categories group) {
    this.time = time;
    this.within = within;
    this.group = group;
  }

  /** Five folds with like shares of positives; each is tested by a model of the other four. */
  public static Split folds() {
    return new Split(null, null, null);
  }

  /** The first 70% of the rows train, and the rest test. Rows of one time stay together. */
  public static Split byTime(IntToLongFunction timeOfRow) {
    return new Split(timeOfRow, null, null);
  }

  /** Splits the rows of each value on their own. */
  public Split within(Feature.Categories column) {
    return new Split(time, column, group);
  }

  /** Never parts rows of one value, unless it is missing. A group has its first row's time. */
  public Split grouped(Feature.Categories column) {
    return new Split(time, within, column);
  }

  boolean isByTime() {
    return time != null;
  }

  /** For the test. A fold that lacks either part is left out. */
  List<Fold> outer(int[] rows, BitSet labels) {
    return time == null ? dealt(rows, labels, FOLDS) : windows(rows, TRAINED_SHARE);
  }

  /** For choosing settings on training rows: folds again, or windows that move on in time. */
  List<Fold> inner(int[] rows, BitSet labels) {
    return time == null ? dealt(rows, labels, INNER_FOLDS) : windows(rows, INNER_WINDOWS);
  }

  /** The rows, in the sets whose answers may depend on each other. */
  List<int[]> groups(int[] rows) {
    return units(rows).stream().map(unit -> unit.rows.toIntArray()).toList();
  }

  private List<Fold> dealt(int[] rows, BitSet labels, int count) {
    List<Unit> units = units(rows);
    Collections.shuffle(units, new Random(SEED));
    units.sort(
        Comparator.comparingLong((Unit unit) -> unit.rows.intStream().filter(labels::get).count())
            .thenComparingInt(Unit::series));
    int[] foldOf = new int[end(rows)];
    for (int dealt = 0; dealt < units.size(); dealt++) {
      int fold = dealt % count;
      units.get(dealt).rows.forEach((int row) -> foldOf[row] = fold);
    }
    return usable(
        IntStream.range(0, count)
            .mapToObj(fold -> fold(rows, row -> foldOf[row] == fold ? 0 : -1))
            .toList());
  }

  private List<Fold> windows(int[] rows, double... starts) {
    int[] windowOf = new int[end(rows)];
    for (List<Unit> series :
        units(rows).stream().collect(Collectors.groupingBy(Unit::series)).values()) {
      series.sort(Comparator.comparingLong(Unit::time));
      double total = rowsOf(series);
      long before = 0;
      for (int from = 0, to = 0; from < series.size(); from = to) {
        while (to < series.size() && series.get(to).time == series.get(from).time) {
          to++;
        }
        List<Unit> moment = series.subList(from, to);
        long size = rowsOf(moment);
        double middle = (before + size / 2.0) / total;
        int window = (int) Arrays.stream(starts).filter(start -> middle > start).count();
        moment.forEach(unit -> unit.rows.forEach((int row) -> windowOf[row] = window));
        before += size;
      }
    }
    return usable(
        IntStream.rangeClosed(1, starts.length)
            .mapToObj(window -> fold(rows, row -> windowOf[row] - window))
            .toList());
  }

  /** Rows on a negative side train, and those on side 0 test. */
  private static Fold fold(int[] rows, IntUnaryOperator side) {
    return new Fold(
        Arrays.stream(rows).filter(row -> side.applyAsInt(row) < 0).toArray(),
        Arrays.stream(rows).filter(row -> side.applyAsInt(row) == 0).toArray());
  }

  private static List<Fold> usable(List<Fold> folds) {
    return folds.stream().filter(fold -> fold.train.length > 0 && fold.test.length > 0).toList();
  }

  private List<Unit> units(int[] rows) {
    int[] ordered = rows.clone();
    IntArrays.stableSort(ordered, (a, b) -> Long.compare(timeOf(a), timeOf(b)));
    List<Unit> units = new ArrayList<>();
    Int2ObjectOpenHashMap<Unit> groups = new Int2ObjectOpenHashMap<>();
    for (int row : ordered) {
      int code = group == null || group.text(row).isEmpty() ? -1 : group.code(row);
      Unit unit = groups.get(code);
      if (unit == null) {
        unit = new Unit(new IntArrayList(1), timeOf(row), within == null ? 0 : within.code(row));
        units.add(unit);
        if (code >= 0) {
          groups.put(code, unit);
        }
      }
      unit.rows.add(row);
    }
    return units;
  }

  private long timeOf(int row) {
    return time == null ? 0 : time.applyAsLong(row);
  }

  private static long rowsOf(List<Unit> units) {
    return units.stream().mapToLong(unit -> unit.rows.size()).sum();
  }

  private static int end(int[] rows) {
    return Arrays.stream(rows).max().orElse(0) + 1;
  }
}
