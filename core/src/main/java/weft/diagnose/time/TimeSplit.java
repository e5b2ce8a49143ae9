package weft.diagnose.time;

import java.util.List;
import java.util.function.ToDoubleFunction;
import weft.run.Dataset;

/**
 * Where a job's time went.
 *
 * @param traced false if waits are estimated from totals, as in profile mode. Then there are no
 *     transfers or late receives
 * @param ranks in the order of the job's
 * @param delays the largest first
 * @param transfers in the order of their starts. Of a long run, a sample: all slow ones, and all of
 *     some short stretches
 * @param imbalanceNs of the mean rank's waits that began in compute, what unequal amounts of it
 *     explain
 * @param excesses in the order of the job's ranks
 */
public record TimeSplit(
    boolean traced,
    List<RankTime> ranks,
    List<Delay> delays,
    List<Transfer> transfers,
    List<LateReceive> lateReceives,
    double imbalanceNs,
    List<Excess> excesses) {

  public static TimeSplit of(Dataset data, Job job) {
    Coverage coverage = Coverage.of(data, job);
    return coverage.complete()
        ? TracedSplit.of(data, job, coverage, TracedSplit.callsPerWindow(job, coverage.calls()))
        : Totals.read(data, job).split();
  }

  /** The mean over all ranks. */
  public double meanNs(ToDoubleFunction<RankTime> part) {
    return ranks.stream().mapToDouble(part).average().orElse(0);
  }

  /** The mean rank's waits that began in an activity. */
  public double causedNs(Activity activity) {
    return delays.stream()
            .filter(delay -> delay.activity() == activity)
            .mapToDouble(Delay::causedNs)
            .sum()
        / Math.max(1, ranks.size());
  }

  /** The mean rank's time in an activity, and in the waits that began there. */
  public double costNs(Activity activity) {
    return meanNs(time -> time.ns(activity)) + causedNs(activity);
  }

  /** The mean rank's waits for ranks that computed no more than it, but in an unlucky order. */
  public double orderingNs() {
    return Math.max(0, causedNs(Activity.COMPUTE) - imbalanceNs);
  }
}
