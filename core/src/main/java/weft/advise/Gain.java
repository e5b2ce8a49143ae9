package weft.advise;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.hipparchus.distribution.continuous.TDistribution;
import weft.scenario.Outcome;
import weft.scenario.Pattern;

/**
 * A plan against the scenario as it stands, on the same seeds.
 *
 * @param speedup of the mean operation; the geometric mean over the MPI jobs
 * @param ioLoss the share of throughput lost by the I/O job that loses most; negative for a gain
 * @param speedups seed by seed
 */
public record Gain(Plan plan, double speedup, double ioLoss, List<Double> speedups) {
  /** Smaller differences are not worth an effort, however steady they are. */
  static final double NEGLIGIBLE = 1.05;

  private static final double CONFIDENCE = 0.95;

  /** Both lists hold the jobs' outcomes for each seed. */
  static Gain of(Plan plan, List<List<Outcome>> before, List<List<Outcome>> after) {
    double loss =
        jobs(before, true)
            .mapToDouble(job -> 1 - ratio(after, before, job, Gain::throughput))
            .filter(Double::isFinite)
            .max()
            .orElse(0);
    List<Double> bySeed =
        IntStream.range(0, before.size())
            .mapToObj(seed -> speedup(List.of(before.get(seed)), List.of(after.get(seed))))
            .toList();
    return new Gain(plan, speedup(before, after), loss, bySeed);
  }

  /** That of a checkpoint is taken while its burst lasts, since bursts begin on time anyway. */
  static double throughput(Outcome outcome) {
    return outcome.job().pattern() == Pattern.CHECKPOINT
        ? 1e9 * outcome.job().sizeBytes() * outcome.job().ranks() / outcome.p99Ns()
        : outcome.bytesPerSecond();
  }

  public DoubleSummaryStatistics range() {
    return speedups.stream().mapToDouble(Double::doubleValue).summaryStatistics();
  }

  boolean helps() {
    return speedup > NEGLIGIBLE && exceedsOne(speedups);
  }

  boolean surelyBeats(Gain other) {
    return speedup > NEGLIGIBLE * other.speedup
        && exceedsOne(
            IntStream.range(0, speedups.size())
                .mapToObj(seed -> speedups.get(seed) / other.speedups.get(seed))
                .toList());
  }

  /** A one-sided t-test of the logarithms. */
  private static boolean exceedsOne(List<Double> ratios) {
    int count = ratios.size();
    double mean = ratios.stream().mapToDouble(Math::log).sum() / count;
    double squares = ratios.stream().mapToDouble(r -> Math.pow(Math.log(r) - mean, 2)).sum();
    double error = Math.sqrt(squares / (count - 1) / count);
    return mean > error * new TDistribution(count - 1).inverseCumulativeProbability(CONFIDENCE);
  }

  private static double speedup(List<List<Outcome>> before, List<List<Outcome>> after) {
    return Math.exp(
        jobs(before, false)
            .mapToDouble(job -> Math.log(ratio(before, after, job, Outcome::meanNs)))
            .filter(Double::isFinite)
            .average()
            .orElse(0));
  }

  private static IntStream jobs(List<List<Outcome>> trials, boolean io) {
    List<Outcome> first = trials.get(0);
    return IntStream.range(0, first.size()).filter(i -> first.get(i).job().pattern().isIo() == io);
  }

  /** Of the sums over the seeds on which the job was seen both times. */
  private static double ratio(
      List<List<Outcome>> over, List<List<Outcome>> under, int job, ToDoubleFunction<Outcome> of) {
    double top = 0;
    double bottom = 0;
    for (int seed = 0; seed < over.size(); seed++) {
      double one = of.applyAsDouble(over.get(seed).get(job));
      double other = of.applyAsDouble(under.get(seed).get(job));
      if (Double.isFinite(one + other)) {
        top += one;
        bottom += other;
      }
    }
    return top / bottom;
  }
}
