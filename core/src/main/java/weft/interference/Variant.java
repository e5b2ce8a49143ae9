package weft.interference;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import weft.WeftException;
import weft.scenario.Layout;
import weft.scenario.Miniature;
import weft.scenario.Scenario;

/**
 * A scenario with one value of each factor.
 *
 * @param name empty if there are no factors
 */
record Variant(String name, Scenario scenario) {
  /** Every combination, with the last factor changing fastest. */
  static List<Variant> all(Scenario scenario, List<Factor> factors) {
    List<Variant> variants = List.of(new Variant("", scenario));
    for (Factor factor : factors) {
      variants =
          variants.stream()
              .flatMap(each -> factor.values().stream().distinct().map(v -> each.with(factor, v)))
              .toList();
    }
    return variants;
  }

  /** Refuses it unless its jobs find hosts, and its heaviest trial is within the limits. */
  void check(long shortestNs, Function<Scenario, Optional<String>> limits) {
    if (scenario.jobs().stream().anyMatch(job -> job.ranks() == 1 && !job.pattern().isIo())) {
      throw new WeftException(about("one rank has nobody to talk to; give it 2 nodes or more"));
    }
    Miniature small = Miniature.of(scenario);
    Optional<String> objection =
        limits.apply(Intervals.set(small.scenario(), shortestNs / small.scale()));
    if (objection.isPresent()) {
      throw new WeftException(about("at its heaviest, " + objection.get()));
    }
    try {
      Layout.of(scenario);
    } catch (WeftException e) {
      throw new WeftException(about(e.getMessage() + "; ask for fewer nodes"), e);
    }
  }

  String about(String text) {
    return name.isEmpty() ? text : name + ": " + text;
  }

  private Variant with(Factor factor, long value) {
    return new Variant(
        (name.isEmpty() ? "" : name + ", ") + factor.label(value),
        scenario.withJobs(job -> factor.applied(job, value)));
  }
}
