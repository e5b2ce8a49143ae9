package weft.advise;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import weft.WeftException;
import weft.scenario.Outcome;
import weft.scenario.Scenario;
import weft.scenario.Trial;

/** Runs trials on all cores, each only once, and compares plans with the scenario as it stands. */
final class Bench implements AutoCloseable {
  /** A generous guess at a trial's heap, so that many cores do not exhaust it. */
  private static final long BYTES_PER_CHANNEL = 4096;

  private final Scenario base;
  private final IntConsumer progress;
  private final ExecutorService threads;
  private final Map<Scenario, CompletableFuture<List<Outcome>>> trials = new HashMap<>();
  private final List<String> failures = new ArrayList<>();
  private int done;

  Bench(Scenario base, IntConsumer progress) {
    this.base = base;
    this.progress = progress;
    Runtime runtime = Runtime.getRuntime();
    long ranks = base.jobs().stream().mapToLong(job -> job.ranks()).sum();
    long fit = runtime.maxMemory() / BYTES_PER_CHANNEL / (base.fabric().channels().size() + ranks);
    threads =
        Executors.newFixedThreadPool((int) Math.max(1, Math.min(fit, runtime.availableProcessors())));
  }

  List<List<Outcome>> before(List<Long> seeds) {
    return outcomes(base, seeds);
  }

  /** A plan that cannot run, say for want of a route, is left out and named in the failures. */
  List<Gain> measure(List<Plan> plans, List<Long> seeds) {
    Stream.concat(Stream.of(base), plans.stream().map(Plan::scenario))
        .forEach(scenario -> start(scenario, seeds));
    List<List<Outcome>> before = before(seeds);
    List<Gain> gains = new ArrayList<>();
    for (Plan plan : plans) {
      try {
        gains.add(Gain.of(plan, before, outcomes(plan.scenario(), seeds)));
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
    return trials.size();
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }

  private List<List<Outcome>> outcomes(Scenario scenario, List<Long> seeds) {
    try {
      return start(scenario, seeds).stream().map(CompletableFuture::join).toList();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  private List<CompletableFuture<List<Outcome>>> start(Scenario scenario, List<Long> seeds) {
    return seeds.stream()
        .map(scenario::withSeed)
        .map(
            seeded ->
                trials.computeIfAbsent(
                    seeded, key -> CompletableFuture.supplyAsync(() -> run(key), threads)))
        .toList();
  }

  private List<Outcome> run(Scenario scenario) {
    List<Outcome> outcomes = Trial.run(scenario, job -> true);
    synchronized (this) {
      progress.accept(++done);
    }
    return outcomes;
  }
}
