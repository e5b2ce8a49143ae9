package weft.report;

import java.util.Arrays;
import java.util.List;
import weft.traffic.Slices;

/**
 * Slices data that is too large to keep for each time bin. Slices also end where phases do, so that
 * a chosen phase is summed exactly.
 *
 * @param cutsNs the most important first
 */
record Slicing(TimeBins bins, List<Long> cutsNs) {
  /** At most {@code count} equal slices of whole bins, and as many cuts. */
  Slices into(int count) {
    int binsPerSlice = (bins.count() + count - 1) / count;
    return new Slices(
        bins.startNs(),
        binsPerSlice * bins.widthNs(),
        cutsNs.stream().filter(cut -> cut > bins.startNs()).limit(count).sorted().toList());
  }

  /**
   * At most about {@code count} slices for data that has time bins of its own, and keeps them
   * whole.
   */
  Slices ofBins(long binNs, int count) {
    long least = Math.max(1, binNs);
    long binsPerSlice = (bins.endNs() - bins.startNs()) / least / count + 1;
    return new Slices(bins.startNs(), binsPerSlice * least, List.of());
  }

  /** Where each slice starts, from the start of the run, as {@code slices.js} reads it. */
  long[] offsetsNs(Slices slices) {
    return Arrays.stream(slices.startsNs(bins.endNs())).map(ns -> ns - bins.startNs()).toArray();
  }
}
