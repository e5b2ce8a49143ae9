package weft.interference;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.LongStream;
import weft.scenario.Job;
import weft.scenario.Scenario;
import weft.scenario.Trials;

/**
 * Simulates each job alone and all together, at several I/O intervals, for every combination of the
 * factors' values.
 *
 * @param intervalsNs empty for the scenario's own and some around each threshold
 * @param seeds how many, from the scenario's on
 */
public record Study(List<Long> intervalsNs, List<Factor> factors, int seeds) {
  private static final int USUAL_INTERVALS = 8;

  /** Is called by one thread at a time. The total is a guess until the thresholds are found. */
  public interface Watcher {
    void trialsDone(long done, long total);
  }

  /**
   * Checks every variant before it simulates any.
   *
   * @param limits gives the reason, if there is one, why a trial is too large to start
   */
  public List<Curve> run(
      Scenario scenario, Function<Scenario, Optional<String>> limits, Watcher watcher) {
    List<Variant> variants = Variant.all(scenario, factors);
    long shortestNs = intervalsNs.isEmpty() ? 0 : Collections.min(intervalsNs);
    variants.forEach(variant -> variant.check(shortestNs, limits));
    long first = scenario.settings().seed();
    List<Long> seedList = LongStream.range(0, seeds).mapToObj(step -> first + step).toList();
    AtomicLong total = new AtomicLong(variants.size() * expectedTrials(scenario));
    Scenario largest = Collections.max(variants, Comparator.comparingLong(Study::ranks)).scenario();
    try (Trials trials =
        new Trials(largest, done -> watcher.trialsDone(done, Math.max(done, total.get())))) {
      List<CurveTrials> curves = new ArrayList<>();
      variants.forEach(variant -> curves.add(new CurveTrials(variant, trials, seedList)));
      curves.forEach(curve -> curve.start(intervalsNs, trials, seedList));
      total.set(trials.count());
      return curves.stream().map(CurveTrials::finish).toList();
    }
  }

  private long expectedTrials(Scenario scenario) {
    long points = intervalsNs.isEmpty() ? USUAL_INTERVALS : intervalsNs.size();
    return points * seeds * (scenario.jobs().size() + 1)
        + Saturation.USUAL_STEPS * CurveTrials.SEARCH_SEEDS;
  }

  private static long ranks(Variant variant) {
    return variant.scenario().jobs().stream().mapToLong(Job::ranks).sum();
  }
}
