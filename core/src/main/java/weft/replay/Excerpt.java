package weft.replay;

import java.util.Optional;
import weft.diagnose.time.MpiFamily;
import weft.table.TimeRange;
import weft.units.Human;

/**
 * The stretch of a job that is replayed, and stands for the rest.
 *
 * @param mismatch by how much its calls, bytes or time in MPI per second differ from the whole's
 */
record Excerpt(Subject subject, TimeRange range, double mismatch) {
  /** These take about 200 MB and a second for each playback. */
  private static final double MOST_CALLS = 400_000;

  /** A million of the largest packets. */
  static final double MOST_BYTES = 65e9;

  private static final int BINS_PER_WINDOW = 16;
  private static final int LEAST_BINS = 256;
  private static final int MOST_BINS = 1 << 18;
  private static final double NOTABLE_MISMATCH = 0.25;

  /** An all-to-all costs a message for each peer, and ten of those about as much as a call. */
  private static final String BINS =
      """
      SELECT ((start_ns - ?) // ?)::INTEGER,
             sum(CASE WHEN name LIKE '%%lltoall%%' THEN 1 + ? / 10 ELSE 1 END),
             coalesce(sum(bytes), 0), sum(duration_ns)
      FROM calls WHERE api = 'mpi' AND %s AND start_ns >= ? AND start_ns < ?
        AND NOT %s GROUP BY 1
      """;

  private static final int CALLS = 0;
  private static final int BYTES = 1;
  private static final int TIME = 2;

  private record Bin(int index, double calls, double bytes, double timeNs) {}

  /**
   * All that is traced if that is affordable, and else the window that is most like it.
   *
   * @param mostShare of the traced time, for a caller that has more to simulate than the job
   */
  static Excerpt of(Subject subject, double mostShare) {
    TimeRange all = subject.traced();
    double[][] whole = sums(subject, all.durationNs(), 1);
    double share =
        Math.min(mostShare, Math.min(MOST_CALLS / whole[CALLS][1], MOST_BYTES / whole[BYTES][1]));
    if (share >= 1) {
      return new Excerpt(subject, all, 0);
    }
    int wanted = (int) Math.min(MOST_BINS, Math.max(LEAST_BINS, BINS_PER_WINDOW / share));
    long binNs = (all.durationNs() - 1) / wanted + 1;
    int bins = (int) ((all.durationNs() - 1) / binNs + 1);
    double[][] sums = sums(subject, binNs, bins);
    int width = Math.max(1, (int) (share * bins));
    int best = 0;
    double least = Double.POSITIVE_INFINITY;
    for (int first = 0; first + width <= bins; first++) {
      double mismatch = mismatch(sums, first, width);
      if (mismatch < least) {
        least = mismatch;
        best = first;
      }
    }
    long startNs = all.startNs() + best * binNs;
    return new Excerpt(
        subject, new TimeRange(startNs, Math.min(all.endNs(), startNs + width * binNs)), least);
  }

  /** Of the traced time. */
  double share() {
    return (double) range.durationNs() / subject.traced().durationNs();
  }

  /** The job's run time, if the excerpt takes so much longer than it did. */
  double runSeconds(double stretch) {
    return (subject.job().range().durationNs() + (stretch - 1) * subject.body().durationNs()) / 1e9;
  }

  Optional<String> doubt() {
    return mismatch < NOTABLE_MISMATCH
        ? Optional.empty()
        : Optional.of(
            "no window of %s is like the whole job: the best differs by %s in calls, bytes or time in MPI"
                .formatted(Human.seconds(range.durationNs() / 1e9), Human.share(mismatch)));
  }

  /** For each measure, its running sum over the bins. */
  private static double[][] sums(Subject subject, long binNs, int bins) {
    double[][] sums = new double[TIME + 1][bins + 1];
    TimeRange all = subject.traced();
    subject
        .data()
        .forEach(
            Bin.class,
            bin -> {
              sums[CALLS][bin.index + 1] = bin.calls;
              sums[BYTES][bin.index + 1] = bin.bytes;
              sums[TIME][bin.index + 1] = bin.timeNs;
            },
            BINS.formatted(subject.job().owns("endpoint"), MpiFamily.INIT_OR_FINALIZE.sql()),
            all.startNs(),
            binNs,
            subject.job().ranks().size(),
            all.startNs(),
            all.endNs());
    for (double[] measure : sums) {
      for (int bin = 1; bin <= bins; bin++) {
        measure[bin] += measure[bin - 1];
      }
    }
    return sums;
  }

  private static double mismatch(double[][] sums, int first, int width) {
    double worst = 0;
    for (double[] measure : sums) {
      int bins = measure.length - 1;
      double expected = measure[bins] * width / bins;
      if (expected > 0) {
        worst = Math.max(worst, Math.abs((measure[first + width] - measure[first]) / expected - 1));
      }
    }
    return worst;
  }
}
