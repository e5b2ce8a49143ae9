package weft.exposure;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.hipparchus.distribution.continuous.TDistribution;
import org.jspecify.annotations.Nullable;

/**
 * The run time of jobs that met events, against that of like jobs that did not. It is an
 * association. A long job meets more events by chance alone, so jobs are sorted only by what they
 * met in the opening that all of their kind lived through: see {@link LikeJobs}.
 *
 * @param app null for all applications together
 * @param quietSeconds a geometric mean, weighted over the kinds as the ratio is
 * @param ratio of the run times with and without
 */
public record Cost(
    @Nullable String app, int jobsMet, int jobsQuiet, double quietSeconds, Ratio ratio) {
  /** To go with any result. */
  public static final String CAVEAT =
      "This is association, not cause: the jobs that met events may differ in other ways too.";

  /** On each side. */
  public static final int MIN_JOBS = 3;

  public double metSeconds() {
    return quietSeconds * ratio.value();
  }

  /** All applications together, then each, the surest cost first. Empty if too few compare. */
  public static List<Cost> of(Exposure exposure) {
    List<Cost> costs = new ArrayList<>();
    exposure.likeJobs().stream()
        .collect(Collectors.groupingBy(LikeJobs::app))
        .forEach((app, kinds) -> compare(app, kinds, exposure).ifPresent(costs::add));
    costs.sort(
        Comparator.<Cost>comparingDouble(cost -> -cost.ratio.low())
            .thenComparing(cost -> String.valueOf(cost.app)));
    compare(null, exposure.likeJobs(), exposure).ifPresent(all -> costs.add(0, all));
    return List.copyOf(costs);
  }

  /** Least squares of the logarithm of run time on having met an event, within each kind. */
  private static Optional<Cost> compare(
      @Nullable String app, List<LikeJobs> kinds, Exposure exposure) {
    Sums sums = new Sums(exposure);
    kinds.forEach(kind -> sums.add(kind.members()));
    if (Math.min(sums.met, sums.quiet) < MIN_JOBS) {
      return Optional.empty();
    }
    double slope = sums.slope();
    double half = sums.halfInterval();
    Ratio ratio = new Ratio(Math.exp(slope), Math.exp(slope - half), Math.exp(slope + half));
    double quietSeconds = Math.exp(sums.weightedQuiet / sum(sums.xx));
    return Optional.of(new Cost(app, sums.met, sums.quiet, quietSeconds, ratio));
  }

  private static double sum(double[] values) {
    return Arrays.stream(values).sum();
  }

  /** x is having met an event and y the logarithm of run time, each less its kind's mean. */
  private static final class Sums {
    private final Exposure exposure;

    /** By block of time, since jobs that run together share their fate. */
    private final double[] xx;

    private final double[] xy;
    private double yy;
    private double weightedQuiet;
    private int met;
    private int quiet;
    private int kinds;

    Sums(Exposure exposure) {
      this.exposure = exposure;
      xx = new double[exposure.timeline().blocks()];
      xy = new double[xx.length];
    }

    void add(IntList kind) {
      int hit = (int) kind.intStream().filter(exposure::metEarly).count();
      if (hit == 0 || hit == kind.size()) {
        return;
      }
      kinds++;
      met += hit;
      quiet += kind.size() - hit;
      double meanX = (double) hit / kind.size();
      double meanY = kind.intStream().mapToDouble(this::logSeconds).sum() / kind.size();
      for (int job : kind.toIntArray()) {
        double x = (exposure.metEarly(job) ? 1 : 0) - meanX;
        double y = logSeconds(job) - meanY;
        int block = exposure.timeline().block(exposure.jobs().get(job));
        xx[block] += x * x;
        xy[block] += x * y;
        yy += y * y;
        weightedQuiet += exposure.metEarly(job) ? 0 : meanX * logSeconds(job);
      }
    }

    double slope() {
      return sum(xy) / sum(xx);
    }

    /** The wider of the plain interval and a jackknife's over blocks. */
    double halfInterval() {
      double allXx = sum(xx);
      double allXy = sum(xy);
      double slope = allXy / allXx;
      int freedom = met + quiet - kinds - 1;
      double plain = Math.sqrt(Math.max(0, yy - slope * allXy) / freedom / allXx);
      double squares = 0;
      int blocks = 0;
      for (int block = 0; block < xx.length; block++) {
        if (xx[block] > 0 && xx[block] < allXx) {
          squares += Math.pow((allXy - xy[block]) / (allXx - xx[block]) - slope, 2);
          blocks++;
        }
      }
      double jackknife = blocks < 2 ? 0 : Math.sqrt(squares * (blocks - 1) / blocks);
      int fewest = Math.min(blocks, Math.min(met, quiet));
      return Math.max(t(freedom) * plain, t(Math.max(1, fewest - 1)) * jackknife);
    }

    private double logSeconds(int job) {
      return Math.log(exposure.jobs().get(job).durationNs() / 1e9);
    }

    private static double t(int freedom) {
      return new TDistribution(freedom).inverseCumulativeProbability(0.975);
    }
  }
}
