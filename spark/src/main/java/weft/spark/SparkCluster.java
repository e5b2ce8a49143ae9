package weft.spark;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkStageInfo;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.JavaSparkStatusTracker;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.archive.Cluster;

/**
 * Gives each task a partition of its own. Spark starts with the first, so no work costs no start.
 */
public final class SparkCluster implements Cluster {
  private static final long PROGRESS_S = 30;

  private final SparkConf settings;
  private final Consumer<String> progress;
  private @Nullable JavaSparkContext context;

  /** Named in META-INF/services. */
  public static final class Provider implements Cluster.Connector {
    @Override
    public Cluster connect(@Nullable String master, Consumer<String> progress) {
      return new SparkCluster(settings(master), progress);
    }
  }

  private SparkCluster(SparkConf settings, Consumer<String> progress) {
    this.settings = settings;
    this.progress = progress;
  }

  @Override
  public <R> List<R> run(String doing, List<? extends Task<R>> tasks) {
    if (tasks.isEmpty()) {
      return List.of();
    }
    try {
      JavaSparkContext spark = context();
      progress.accept(doing);
      spark.setJobDescription(doing);
      JavaFutureAction<List<R>> job =
          spark
              .parallelize(new ArrayList<Task<R>>(tasks), tasks.size())
              .map(task -> task.call())
              .collectAsync();
      return await(job, spark.statusTracker(), tasks.size());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new WeftException("interrupted while " + doing, e);
    } catch (Exception e) {
      // Scala throws checked exceptions without declaring them.
      throw failure(doing, e);
    }
  }

  @Override
  public void close() {
    if (context != null) {
      context.close();
    }
  }

  private static SparkConf settings(@Nullable String master) {
    SparkConf settings = new SparkConf();
    if (master != null) {
      settings.setMaster(master);
    }
    settings
        .setAppName("weft archive import")
        .setIfMissing("spark.ui.enabled", "false")
        // A reader needs most of the heap that an executor has by default.
        .setIfMissing("spark.executor.cores", "1")
        // Java takes the encoding of file names from the locale.
        .setIfMissing("spark.executorEnv.LC_ALL", "C.UTF-8")
        // Kryo, which many sites choose, cannot write records.
        .set("spark.serializer", "org.apache.spark.serializer.JavaSerializer");
    if (settings.get("spark.master").startsWith("local")) {
      // Other users of a login node can reach its loopback address too.
      settings
          .set("spark.driver.host", "127.0.0.1")
          .set("spark.driver.bindAddress", "127.0.0.1")
          .set("spark.authenticate", "true")
          .set("spark.ui.enabled", "false");
    }
    return settings;
  }

  private JavaSparkContext context() {
    if (context == null) {
      context = new JavaSparkContext(settings);
    }
    return context;
  }

  private <R> List<R> await(JavaFutureAction<List<R>> job, JavaSparkStatusTracker status, int tasks)
      throws ExecutionException, InterruptedException {
    while (true) {
      try {
        return job.get(PROGRESS_S, TimeUnit.SECONDS);
      } catch (TimeoutException stillRunning) {
        List<SparkStageInfo> stages =
            Arrays.stream(status.getActiveStageIds())
                .mapToObj(status::getStageInfo)
                .filter(Objects::nonNull)
                .toList();
        int done = stages.stream().mapToInt(SparkStageInfo::numCompletedTasks).sum();
        boolean idle = stages.stream().allMatch(stage -> stage.numActiveTasks() == 0);
        progress.accept(
            "%d of %d tasks done%s"
                .formatted(done, tasks, idle ? "; waiting for a worker with a free core" : ""));
      }
    }
  }

  private WeftException failure(String doing, Exception failure) {
    WeftException ofTask = ExceptionUtils.throwableOfType(failure, WeftException.class);
    if (ofTask != null) {
      return ofTask;
    }
    String master = settings.get("spark.master");
    boolean unreached = context == null || context.sc().isStopped();
    return new WeftException(
        "Spark at %s failed while %s%s: %s; --debug shows its log"
            .formatted(
                master,
                doing,
                unreached && !master.startsWith("local") ? " (is its master running?)" : "",
                ExceptionUtils.getRootCauseMessage(failure).lines().findFirst().orElse("")),
        failure);
  }
}
