package weft.advise;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import weft.WeftException;
import weft.hosts.HostList;
import weft.scenario.Miniature;
import weft.scenario.Outcome;
import weft.scenario.Pattern;
import weft.scenario.Placement;
import weft.scenario.Scenario;
import weft.scenario.Window;
import weft.units.Human;

/**
 * Finds the best form of each remedy, combines those, and ranks them. All plans of a round meet the
 * same seeds, and the ranking's seeds are new, so that luck in the search does not flatter a plan.
 *
 * @param maxIoLoss the share of I/O throughput that may be given up
 * @param seeds how many the ranking is measured on, at least 2
 * @param hosts those that jobs may be sent to and servers may swap with; empty for all
 */
public record Advisor(double maxIoLoss, Set<Kind> kinds, int seeds, Set<String> hosts) {
  private static final int SEARCH_SEEDS = 2;
  private static final int COMBINATIONS_KEPT = 3;
  private static final int SEARCH_TRIALS_PER_REMEDY = 9;

  /** The search begins with the scenario's seed. {@code progress} is told the share done. */
  public Advice advise(Scenario given, DoubleConsumer progress) {
    if (given.jobs().stream().allMatch(job -> job.pattern().isIo())) {
      throw new WeftException(
          "the scenario has no MPI job to speed up; add one, such as pattern = \"pairs\"");
    }
    List<String> remarks = new ArrayList<>();
    Scenario base = fixed(shrunk(given, remarks), remarks);
    remarkOnRareBursts(base, remarks);
    List<Remedy> remedies = applicable(base, remarks);
    if (remedies.isEmpty()) {
      return new Advice(List.of(), List.copyOf(remarks), List.of(), List.of(), 0);
    }
    List<Long> search = seedsFrom(base.settings().seed(), SEARCH_SEEDS);
    List<Long> ranking = seedsFrom(base.settings().seed() + SEARCH_SEEDS, seeds);
    double expected = remedies.size() * (SEARCH_TRIALS_PER_REMEDY + 2.0 * seeds);
    try (Bench bench = new Bench(base, done -> progress.accept(Math.min(0.99, done / expected)))) {
      List<Plan> plans = search(base, remedies, bench, search, remarks);
      List<Choice> choices = Choice.ranked(bench.measure(plans, ranking), maxIoLoss);
      remarks.addAll(bench.failures());
      return new Advice(choices, List.copyOf(remarks), search, ranking, bench.trials());
    }
  }

  private List<Plan> search(
      Scenario base, List<Remedy> remedies, Bench bench, List<Long> search, List<String> remarks) {
    Plan unchanged = Plan.unchanged(base);
    List<Outcome> before = bench.before(search).get(0);
    List<Plan> finalists = new ArrayList<>();
    List<Plan> subsets = new ArrayList<>(List.of(unchanged));
    for (Remedy remedy : remedies) {
      List<UnaryOperator<Plan>> variants = remedy.variants(base, before);
      List<Plan> plans = variants.stream().map(variant -> variant.apply(unchanged)).toList();
      List<Plan> best = best(plans, 1, bench, search);
      if (best.isEmpty()) {
        remarks.add(remedy.kind().label() + " is left out: it finds nothing to change");
      } else {
        finalists.addAll(best);
        subsets.addAll(subsets.stream().map(variants.get(plans.indexOf(best.get(0)))).toList());
      }
    }
    subsets.removeIf(plan -> plan.kinds().size() < 2);
    subsets.sort(Comparator.comparingInt(Plan::effort));
    finalists.addAll(best(subsets, COMBINATIONS_KEPT, bench, search));
    return finalists;
  }

  /** One seed drops all but a few plans, and both decide among those. */
  private List<Plan> best(List<Plan> plans, int count, Bench bench, List<Long> search) {
    List<Plan> few = leading(bench.measure(plans, search.subList(0, 1)), count + 2);
    return leading(bench.measure(plans.stream().filter(few::contains).toList(), search), count);
  }

  /** Plans within the limit come first. Of those that gain about the same, the earliest wins. */
  private List<Plan> leading(List<Gain> gains, int count) {
    List<Gain> left = new ArrayList<>(gains);
    List<Plan> plans = new ArrayList<>();
    while (plans.size() < count && !left.isEmpty()) {
      List<Gain> allowed = left.stream().filter(gain -> gain.ioLoss() <= maxIoLoss).toList();
      double most = allowed.stream().mapToDouble(Gain::speedup).max().orElse(0);
      Gain next =
          allowed.stream()
              .filter(gain -> gain.speedup() * Gain.NEGLIGIBLE >= most)
              .findFirst()
              .or(() -> left.stream().min(Comparator.comparingDouble(Gain::ioLoss)))
              .orElseThrow();
      left.remove(next);
      plans.add(next.plan());
    }
    return plans;
  }

  /** Servers come first, since the hosts that are left for jobs depend on them. */
  private List<Remedy> applicable(Scenario base, List<String> remarks) {
    Pool pool = new Pool(hosts);
    boolean hasIo = base.jobs().stream().anyMatch(job -> job.pattern().isIo());
    List<Remedy> remedies = new ArrayList<>();
    for (Remedy remedy :
        List.of(
            new ServerPlacement(pool),
            new JobPlacement(pool),
            new Throttling(maxIoLoss),
            new SeparateLane())) {
      if (kinds.contains(remedy.kind())) {
        Optional<String> obstacle =
            hasIo || remedy.kind() == Kind.JOB_PLACEMENT
                ? remedy.obstacle(base)
                : Optional.of("no job does I/O");
        obstacle.ifPresentOrElse(
            reason -> remarks.add(remedy.kind().label() + " is left out: " + reason),
            () -> remedies.add(remedy));
      }
    }
    return remedies;
  }

  private static Scenario shrunk(Scenario given, List<String> remarks) {
    Miniature small = Miniature.of(given);
    if (small.scale() > 1) {
      remarks.add(
          "I/O requests and intervals are simulated %s times smaller, at the same load"
              .formatted(Human.count(small.scale())));
    }
    return small.scenario();
  }

  private static void remarkOnRareBursts(Scenario base, List<String> remarks) {
    long windowNs = Window.suiting(base).durationNs();
    base.jobs().stream()
        .filter(job -> job.pattern() == Pattern.CHECKPOINT && job.intervalNs() > windowNs)
        .map(
            job ->
                "the speedups hold while a burst of %s lasts, and not for the time between bursts"
                    .formatted(job.name()))
        .forEach(remarks::add);
  }

  /** All plans are measured over one window, and servers do not move from seed to seed. */
  private static Scenario fixed(Scenario given, List<String> remarks) {
    Scenario scenario = given.withWindow(Window.suiting(given));
    if (given.servers().placement() != Placement.Rule.RANDOM) {
      return scenario;
    }
    remarks.add(
        "the servers are where the first seed puts them: "
            + HostList.compress(Pool.serverHosts(scenario)));
    return Pool.withServersFixed(scenario);
  }

  private static List<Long> seedsFrom(long first, int count) {
    return LongStream.range(0, count).mapToObj(step -> first + step).toList();
  }
}
