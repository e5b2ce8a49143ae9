package weft.interference;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.scenario.Job;
import weft.scenario.Miniature;
import weft.scenario.Pattern;
import weft.scenario.Scenario;
import weft.scenario.Trials;

/**
 * How the I/O jobs do with the fabric to themselves. Their threshold is the interval at which they
 * reach 95% of the throughput that they have with no pause: asking more often only fills queues.
 *
 * @param roundNs how long one request of every client takes, at that throughput
 * @param thresholdNs null if they hardly hinder one another even with no pause
 */
record Saturation(long roundNs, @Nullable Long thresholdNs) {
  /** The trials of one search, for each seed, as a rule. */
  static final int USUAL_STEPS = 4;

  private static final double SATURATED = 0.95;

  /** With more than this share of their unhindered throughput, clients are not congested. */
  private static final double UNHINDERED = 0.8;

  /** The search ends with a bracket of this share of its upper end, and interpolates. */
  private static final double BRACKET = 0.25;

  /** Bursts run together all of a sudden, and a straight line cuts that corner. */
  private static final double BRACKET_OF_BURSTS = 0.07;

  private static final int MOST_STEPS = 10;

  private record Probe(long intervalNs, double bytesPerSecond) {}

  /** A window that the scenario names suits its own interval, and is not used. */
  static Saturation find(Scenario scenario, Trials trials, List<Long> seeds) {
    Miniature miniature = Miniature.of(scenario.withWindow(null));
    Saturation small = search(miniature.scenario(), trials, seeds);
    Long smallNs = small.thresholdNs();
    return new Saturation(
        small.roundNs() * miniature.scale(), smallNs == null ? null : smallNs * miniature.scale());
  }

  private static Saturation search(Scenario scenario, Trials trials, List<Long> seeds) {
    IoAlone alone = IoAlone.of(scenario, trials, seeds);
    double most = alone.bytesPerSecond(0);
    double bytes =
        io(scenario).stream().mapToDouble(job -> 1.0 * job.sizeBytes() * job.ranks()).sum();
    long roundNs = most > 0 ? (long) Math.ceil(1e9 * bytes / most) : 1;
    if (most == 0 || most > UNHINDERED * new ClosedForm(scenario).unhinderedBytesPerSecond()) {
      return new Saturation(roundNs, null);
    }
    double wanted = SATURATED * most;
    // At this interval the pauses alone hold the throughput below what is wanted.
    long boundNs = (long) Math.ceil(1.05 * roundNs / SATURATED);
    boolean bursts = io(scenario).stream().anyMatch(job -> job.pattern() == Pattern.CHECKPOINT);
    double bracket = bursts ? BRACKET_OF_BURSTS : BRACKET;
    Probe low = new Probe(0, most);
    Probe high = new Probe(boundNs, Double.NaN);
    for (int step = 0; step < MOST_STEPS && isWide(low, high, bracket); step++) {
      long middleNs = (low.intervalNs() + high.intervalNs()) / 2;
      Probe middle = new Probe(middleNs, alone.bytesPerSecond(middleNs));
      if (middle.bytesPerSecond() >= wanted) {
        low = middle;
      } else {
        high = middle;
      }
    }
    high = new Probe(high.intervalNs(), alone.bytesPerSecond(high.intervalNs()));
    double way = (low.bytesPerSecond() - wanted) / (low.bytesPerSecond() - high.bytesPerSecond());
    double widthNs = (double) (high.intervalNs() - low.intervalNs());
    double share = way >= 0 && way <= 1 ? way : 1;
    return new Saturation(roundNs, low.intervalNs() + Math.round(share * widthNs));
  }

  private static boolean isWide(Probe low, Probe high, double bracket) {
    return high.intervalNs() - low.intervalNs() > Math.max(1, bracket * high.intervalNs());
  }

  private static List<Job> io(Scenario scenario) {
    return scenario.jobs().stream().filter(Factor.Side.IO::has).toList();
  }
}
