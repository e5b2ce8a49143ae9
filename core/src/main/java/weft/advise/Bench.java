package weft.advise;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import weft.WeftException;
import weft.scenario.Outcome;
import weft.scenario.Scenario;
import weft.scenario.Trials;

/** Compares plans with the scenario as it stands. */
final class Bench implements AutoCloseable {
  private final Scenario base;
  private final Trials trials;
  private final List<String> failures = new ArrayList<>();

  Bench(Scenario base, IntConsumer progress) {
    this.base = base;
    trials = new Trials(base, progress);
  }

  List<List<Outcome>> before(List<Long> seeds) {
    return trials.start(base, seeds).outcomes();
  }

  /** A plan that cannot run, say for want of a route, is left out and named in the failures. */
  List<Gain> measure(List<Plan> plans, List<Long> seeds) {
    Stream.concat(Stream.of(base), plans.stream().map(Plan::scenario))
        .forEach(scenario -> trials.start(scenario, seeds));
    List<List<Outcome>> before = before(seeds);
    List<Gain> gains = new ArrayList<>();
    for (Plan plan : plans) {
      try {
        gains.add(Gain.of(plan, before, trials.start(plan.scenario(), seeds).outcomes()));
      } catch (WeftException e) {
        failures.add("a form of " + plan.name() + " is left out: " + e.getMessage());
      }
    }
    return gains;
  }

  List<String> failures() {
    return failures.stream().distinct().toList();
  }

  int trials() {
    return trials.count();
  }

  @Override
  public void close() {
    trials.close();
  }
}
