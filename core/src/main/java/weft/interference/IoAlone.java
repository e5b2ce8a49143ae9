package weft.interference;

import java.util.List;
import java.util.stream.Stream;
import weft.scenario.Outcome;
import weft.scenario.Pace;
import weft.scenario.Scenario;
import weft.scenario.Trials;
import weft.scenario.Window;

/**
 * Measures the I/O jobs with the MPI jobs silent. The window suits the former alone, so that
 * variants of the latter share these trials.
 *
 * @param stretch of the window, where a narrow place inside the fabric makes requests slower than
 *     the hosts' links let one foresee
 */
record IoAlone(Scenario scenario, Trials trials, List<Long> seeds, long stretch) {
  private static final long MOST_STRETCH = 8;

  static IoAlone of(Scenario scenario, Trials trials, List<Long> seeds) {
    double slower =
        new IoAlone(scenario, trials, seeds, 1)
            .outcomes(0)
            .filter(outcome -> outcome.operations() > 0)
            .mapToDouble(outcome -> outcome.meanNs() / Pace.operationNs(outcome.job(), scenario))
            .reduce(1, Math::max);
    return new IoAlone(scenario, trials, seeds, Math.min(MOST_STRETCH, Math.round(slower)));
  }

  double bytesPerSecond(long intervalNs) {
    return outcomes(intervalNs).mapToDouble(Outcome::bytesPerSecond).sum() / seeds.size();
  }

  private Stream<Outcome> outcomes(long intervalNs) {
    Scenario paused = Intervals.set(scenario, intervalNs);
    Scenario ioOnly =
        new Scenario(
            paused.fabric(),
            paused.settings(),
            paused.servers(),
            paused.jobs().stream().filter(Factor.Side.IO::has).toList(),
            null,
            paused.drainBytesPerSecond());
    Window usual = Sampling.window(ioOnly, intervalNs);
    Window window = new Window(stretch * usual.startNs(), stretch * usual.endNs());
    return trials.start(paused.withWindow(window), Factor.Side.IO::has, seeds).outcomes().stream()
        .flatMap(List::stream);
  }
}
