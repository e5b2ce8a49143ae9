package weft.monitor;

import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import weft.WeftException;
import weft.prometheus.MetricsServer;
import weft.prometheus.SeriesTable;

/** Serves the metrics of the runs in some folders. Files are read when a scrape comes. */
public final class Monitor implements AutoCloseable {
  /** Half of Prometheus's default timeout. After it, a scrape gets what has been read. */
  private static final long MAX_WAIT_S = 5;

  private final RunFinder finder;
  private final SeriesTable table;
  private final Consumer<String> warnings;
  private final Map<Path, WatchedRun> runs = new HashMap<>();
  private final Map<Path, String> failures = new HashMap<>();
  private final ExecutorService reader = Executors.newSingleThreadExecutor();
  private final MetricsServer server;
  private CompletableFuture<Void> nextPass = new CompletableFuture<>();
  private boolean passQueued;
  private volatile int unreadableRuns;

  /**
   * Starts serving.
   *
   * @param paths runs or folders of runs, which need not exist yet
   * @param warnings is told once of each run that cannot be read
   */
  public Monitor(
      List<Path> paths, InetSocketAddress address, int maxSeries, Consumer<String> warnings) {
    finder = new RunFinder(paths);
    table = new SeriesTable(maxSeries);
    this.warnings = warnings;
    server = new MetricsServer(address, table, this::refresh);
    var unused = requestPass();
  }

  public int port() {
    return server.port();
  }

  @Override
  public void close() {
    server.close();
    reader.shutdownNow();
  }

  private MetricsServer.Health refresh() {
    boolean behind =
        requestPass()
            .thenApply(done -> false)
            .completeOnTimeout(true, MAX_WAIT_S, TimeUnit.SECONDS)
            .join();
    return new MetricsServer.Health(unreadableRuns, behind);
  }

  /** A pass that begins after now. Scrapes that wait at the same time share it. */
  private synchronized CompletableFuture<Void> requestPass() {
    if (!passQueued) {
      passQueued = true;
      nextPass = CompletableFuture.runAsync(this::pass, reader);
    }
    return nextPass;
  }

  private void pass() {
    synchronized (this) {
      passQueued = false;
    }
    Map<Path, String> found = finder.find();
    for (Path gone : runs.keySet().stream().filter(run -> !found.containsKey(run)).toList()) {
      Objects.requireNonNull(runs.remove(gone)).forget();
      failures.remove(gone);
    }
    found.forEach(
        (folder, name) ->
            read(folder, runs.computeIfAbsent(folder, key -> new WatchedRun(folder, name, table))));
    unreadableRuns = failures.size();
  }

  /** One bad run must not hide the others. It keeps its last values, and is tried again. */
  private void read(Path folder, WatchedRun run) {
    try {
      run.read();
      failures.remove(folder);
    } catch (RuntimeException e) {
      String cause =
          e instanceof WeftException ? String.valueOf(e.getMessage()) : folder + ": " + e;
      if (!cause.equals(failures.put(folder, cause))) {
        warnings.accept(cause);
      }
    }
  }
}
