package weft.report;

/** The mean over time of one series in each bin. Takes the points in order of time. */
final class BinMeans {
  private final TimeBins bins;
  private final double[] sums;
  private final double[] coveredNs;
  private long levelSinceNs;
  private double level = Double.NaN;

  BinMeans(TimeBins bins) {
    this.bins = bins;
    sums = new double[bins.count()];
    coveredNs = new double[bins.count()];
  }

  /** A point with no length is a gauge's level, which holds until the next. */
  void add(long startNs, long endNs, double value) {
    if (endNs > startNs) {
      cover(startNs, endNs, value);
      return;
    }
    if (!Double.isNaN(level)) {
      cover(levelSinceNs, startNs, level);
    }
    cover(startNs, startNs, value);
    levelSinceNs = startNs;
    level = value;
  }

  /** NaN where no point covers a bin. */
  double[] means() {
    double[] means = new double[sums.length];
    for (int bin = 0; bin < means.length; bin++) {
      means[bin] = sums[bin] / coveredNs[bin];
    }
    return means;
  }

  /** An instant weighs one nanosecond, so that a lone reading still shows. */
  private void cover(long startNs, long endNs, double value) {
    long width = bins.widthNs();
    long from = Math.min(startNs - bins.startNs(), bins.count() * width - 1);
    long to = Math.max(endNs - bins.startNs(), from + 1);
    for (int bin = (int) (from / width); bin * width < to; bin++) {
      long overlapNs = Math.min(to, (bin + 1) * width) - Math.max(from, bin * width);
      sums[bin] += value * (double) overlapNs;
      coveredNs[bin] += (double) overlapNs;
    }
  }
}
