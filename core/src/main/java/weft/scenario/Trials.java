package weft.scenario;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import weft.Futures;

/** Runs trials on all cores, each only once. One thread asks for them. */
public final class Trials implements AutoCloseable {
  /** A generous guess at a trial's heap, so that many cores do not exhaust it. */
  private static final long BYTES_PER_CHANNEL = 4096;

  private record Key(Scenario scenario, Set<Job> running) {}

  /** Trials under way, one for each seed. */
  public static final class Batch {
    private final List<CompletableFuture<List<Outcome>>> futures;

    private Batch(List<CompletableFuture<List<Outcome>>> futures) {
      this.futures = futures;
    }

    /** Waits, and gives the jobs' outcomes for each seed, or throws what a trial threw. */
    public List<List<Outcome>> outcomes() {
      return futures.stream().map(Futures::await).toList();
    }
  }

  private final IntConsumer progress;
  private final ExecutorService threads;
  private final Map<Key, CompletableFuture<List<Outcome>>> started = new HashMap<>();
  private int done;

  /**
   * For scenarios no larger than this one.
   *
   * @param progress is told how many trials have ended, by one thread at a time
   */
  public Trials(Scenario largest, IntConsumer progress) {
    this.progress = progress;
    Runtime runtime = Runtime.getRuntime();
    long ranks = largest.jobs().stream().mapToLong(Job::ranks).sum();
    long fit =
        runtime.maxMemory() / BYTES_PER_CHANNEL / (largest.fabric().channels().size() + ranks);
    threads =
        Executors.newFixedThreadPool(
            (int) Math.max(1, Math.min(fit, runtime.availableProcessors())));
  }

  public Batch start(Scenario scenario, List<Long> seeds) {
    return start(scenario, job -> true, seeds);
  }

  /** Trials that differ only in what the silent jobs would have sent are the same. */
  public Batch start(Scenario scenario, Predicate<Job> running, List<Long> seeds) {
    Set<Job> active = scenario.jobs().stream().filter(running).collect(Collectors.toSet());
    Scenario essence =
        scenario
            .withWindow(Window.suiting(scenario))
            .withJobs(job -> active.contains(job) ? job : job.withLoad(job.nodes(), 0, 0));
    return new Batch(
        seeds.stream()
            .map(seed -> new Key(essence.withSeed(seed), active))
            .map(key -> started.computeIfAbsent(key, this::submit))
            .toList());
  }

  /** How many have been started. */
  public int count() {
    return started.size();
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }

  private CompletableFuture<List<Outcome>> submit(Key key) {
    return CompletableFuture.supplyAsync(
        () -> {
          List<Outcome> outcomes = Trial.run(key.scenario(), key.running()::contains);
          synchronized (this) {
            progress.accept(++done);
          }
          return outcomes;
        },
        threads);
  }
}
