package weft.interference;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weft.scenario.Outcome;
import weft.scenario.Scenario;
import weft.scenario.Trials;

/**
 * The trials of one I/O interval. An interval that is too long to simulate is a shorter one,
 * followed by a quiet time in which only the MPI jobs run.
 *
 * @param busyShare the share of the interval that is simulated with I/O
 * @param alone for each job
 * @param quiet null if that share is 1
 */
record Point(
    Scenario scenario,
    double busyShare,
    Trials.Batch together,
    List<Trials.Batch> alone,
    Trials.@Nullable Batch quiet) {
  /** All trials have the same window, and a job the same hosts, partners and pauses in each. */
  static Point start(Scenario scenario, double busyShare, Trials trials, List<Long> seeds) {
    return new Point(
        scenario,
        busyShare,
        trials.start(scenario, seeds),
        scenario.jobs().stream().map(job -> trials.start(scenario, job::equals, seeds)).toList(),
        busyShare < 1 ? trials.start(scenario, Factor.Side.MPI::has, seeds) : null);
  }

  /** Seed by seed. */
  List<Times> aloneTimes(int job) {
    return alone.get(job).outcomes().stream().map(each -> Times.of(each.get(job), 1)).toList();
  }

  /** Seed by seed. */
  List<Times> togetherTimes(int job) {
    List<List<Outcome>> busy = together.outcomes();
    List<List<Outcome>> rest = quiet == null ? busy : quiet.outcomes();
    return IntStream.range(0, busy.size())
        .mapToObj(
            seed ->
                Times.pooled(
                    Stream.of(
                        Times.of(busy.get(seed).get(job), busyShare),
                        Times.of(rest.get(seed).get(job), 1 - busyShare))))
        .toList();
  }
}
