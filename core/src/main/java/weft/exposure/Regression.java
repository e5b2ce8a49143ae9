package weft.exposure;

import it.unimi.dsi.fastutil.ints.IntIterable;
import it.unimi.dsi.fastutil.ints.IntIterators;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Least squares of the machine's hits in each slot on the node hours that ran in it. It always
 * allows for the total load and for slow changes, and for any groups that it is {@link #given}.
 */
final class Regression {
  /** The level of congestion may differ freely between periods of about this many blocks. */
  private static final int BLOCKS_PER_PERIOD = 32;

  /** Slots with hits are capped at this quantile, so that no single storm decides. */
  private static final double CAP = 0.95;

  /** A series is fully explained if less than this share of its squares is left. */
  private static final double ROUNDING = 1e-9;

  /**
   * What one more group adds.
   *
   * @param evidence of the hits that go with one of its node hours, over those of an average one
   * @param gain the fall in the sum of squares
   */
  record Fit(Evidence evidence, double gain) {}

  private final Timeline timeline;
  private final double totalHits;
  private final double totalNodeHours;

  /** Orthogonal, and of length 1. */
  private final List<double[]> basis = new ArrayList<>();

  private final double[] residuals;

  Regression(Exposure exposure) {
    timeline = exposure.timeline();
    residuals = timeline.hits();
    double[] some = Arrays.stream(residuals).filter(hits -> hits > 0).sorted().toArray();
    double cap = some.length == 0 ? 0 : some[(int) (CAP * (some.length - 1))];
    Arrays.setAll(residuals, slot -> Math.min(cap, residuals[slot]));
    totalHits = Arrays.stream(residuals).sum();
    double[] load = timeline.nodeHours(() -> IntIterators.fromTo(0, exposure.jobs().size()));
    totalNodeHours = Arrays.stream(load).sum();
    removeExplained(residuals);
    include(load);
  }

  private Regression(Regression other) {
    timeline = other.timeline;
    totalHits = other.totalHits;
    totalNodeHours = other.totalNodeHours;
    basis.addAll(other.basis);
    residuals = other.residuals.clone();
  }

  Regression given(List<? extends IntIterable> groups) {
    Regression wider = new Regression(this);
    groups.forEach(group -> wider.include(timeline.nodeHours(group)));
    return wider;
  }

  /** Empty if there are no hits, or the group's node hours follow from what is allowed for. */
  Optional<Fit> fit(IntIterable group) {
    double[] own = timeline.nodeHours(group);
    double share = Arrays.stream(own).sum() / totalNodeHours;
    if (totalHits == 0 || !removeExplained(own)) {
      return Optional.empty();
    }
    double squares = dot(own, own);
    double slope = dot(own, residuals) / squares;
    double scale = (1 - share) * totalNodeHours / totalHits;
    double error = Math.sqrt(variance(own)) / squares;
    return Optional.of(
        new Fit(new Evidence(1 + scale * slope, scale * error), slope * slope * squares));
  }

  /**
   * Of the product of a series and the residuals, if the two were unrelated. The squares of its
   * blocks keep a single coincidence from standing out. They are too small for a group that saw
   * only quiet times, so what the usual block would give is a floor.
   */
  private double variance(double[] own) {
    double[] products = new double[timeline.blocks()];
    double[] ownSums = new double[products.length];
    double[] residualSums = new double[products.length];
    int length = timeline.slotsPerBlock();
    for (int block = 0; block < products.length; block++) {
      for (int slot = block * length; slot < Math.min(own.length, (block + 1) * length); slot++) {
        products[block] += own[slot] * residuals[slot];
        ownSums[block] += own[slot];
        residualSums[block] += residuals[slot];
      }
    }
    double ofSlots = dot(own, own) * dot(residuals, residuals) / own.length;
    double ofBlocks = dot(ownSums, ownSums) * dot(residualSums, residualSums) / own.length / length;
    return Math.max(dot(products, products), Math.max(ofSlots, ofBlocks));
  }

  private void include(double[] series) {
    if (removeExplained(series)) {
      double length = Math.sqrt(dot(series, series));
      Arrays.setAll(series, slot -> series[slot] / length);
      basis.add(series);
      subtract(residuals, series);
    }
  }

  /** Tells whether anything is left. */
  private boolean removeExplained(double[] series) {
    double before = dot(series, series);
    int periods = Math.max(1, timeline.blocks() / BLOCKS_PER_PERIOD);
    for (int period = 0; period < periods; period++) {
      int from = period * series.length / periods;
      int to = (period + 1) * series.length / periods;
      double mean = Arrays.stream(series, from, to).sum() / (to - from);
      for (int slot = from; slot < to; slot++) {
        series[slot] -= mean;
      }
    }
    basis.forEach(unit -> subtract(series, unit));
    return dot(series, series) > ROUNDING * before;
  }

  private static void subtract(double[] series, double[] unit) {
    double along = dot(series, unit);
    for (int slot = 0; slot < series.length; slot++) {
      series[slot] -= along * unit[slot];
    }
  }

  private static double dot(double[] a, double[] b) {
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }
}
