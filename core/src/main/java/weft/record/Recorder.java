package weft.record;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import weft.WeftException;
import weft.catalog.CounterSelection;
import weft.run.Importer;
import weft.run.Inputs;
import weft.run.Launch;
import weft.run.RunFolder;
import weft.run.RunWriter;

/**
 * Records a command into a run. The raw files lie inside the run's folder until they are converted,
 * so that folder opens even if this process is killed with the job.
 */
public final class Recorder {
  /** About ten seconds of conversion, which a whole allocation would sit through. */
  private static final long LARGE_RAW_BYTES = 128L << 20;

  private static final int NOT_FOUND = 127;
  private static final List<String> BATCH_JOB_IDS =
      List.of("SLURM_JOB_ID", "PBS_JOBID", "LSB_JOBID", "FLUX_JOB_ID", "COBALT_JOBID");

  /** When to turn the raw files into tables. */
  public enum Conversion {
    /** At once, unless they are large and this is a batch job. */
    AUTO,
    ALWAYS,
    NEVER
  }

  /** What came of a recording. The job's status stands whatever became of its files. */
  public sealed interface Result {
    int exitStatus();

    record Converted(int exitStatus) implements Result {}

    record LeftRaw(int exitStatus, long bytes) implements Result {}

    record Failed(int exitStatus, String cause) implements Result {}
  }

  private final Path programs;
  private final Path run;
  private final Path raw;
  private final RecordOptions options;
  private final Conversion conversion;
  private final boolean force;
  private int stopSignal;

  /**
   * Checks all that can be checked before a job starts.
   *
   * @param programs the folder of {@code weft-exec} and the recorder
   */
  public Recorder(
      Path programs, Path run, RecordOptions options, Conversion conversion, boolean force) {
    this.programs = programs;
    this.run = run;
    this.raw = run.resolve(RunFolder.RAW);
    this.options = options;
    this.conversion = conversion;
    this.force = force;
    check(programs, options);
    RunFolder.checkWritable(run, force);
    if (Files.exists(raw) && !force) {
      throw new WeftException(
          run + " holds a raw recording; choose another name, or replace it with --force");
    }
  }

  /** Fails if no job can be recorded here with these options. */
  public static void check(Path programs, RecordOptions options) {
    if (Job.isRank(System.getenv())) {
      throw new WeftException(
          "weft record goes before the launcher, not after it; inside the launch line use weft-exec");
    }
    CounterSelection.check(options.counters());
    if (options.counterRoot() != null && !Files.isDirectory(options.counterRoot())) {
      throw new WeftException("the counter root " + options.counterRoot() + " is not a folder");
    }
    if (options.throttle() != null) {
      options.throttle().check();
    }
    if (options.strace()) {
      Job.checkStrace(programs);
    }
  }

  /**
   * Runs the command. Signals that would end this process go to the job while it runs.
   *
   * @param labels the run's point in a scaling study: numbers, by the names of the parameters
   */
  public Result record(List<String> command, Map<String, String> labels)
      throws InterruptedException {
    Job.checkEncoding(command);
    if (!Executables.exists(command.get(0))) {
      return new Result.Failed(NOT_FOUND, Executables.whyMissing(command.get(0)));
    }
    Launch launch = new Launch(command, options.asText()).labelled(labels);
    try {
      FileUtils.deleteDirectory(raw.toFile());
      launch.writeTo(Files.createDirectories(raw));
    } catch (IOException e) {
      throw WeftException.cannot("write", run, e);
    }
    Job job = new Job(programs, command);
    int status = job.record(raw, options);
    stopSignal = job.stopSignal();
    return convert(status, launch.endedWith(status).withThrottleOf(raw));
  }

  /** The number of the signal that asked this process to end while the job ran, or 0. */
  public int stopSignal() {
    return stopSignal;
  }

  /** There are none if nothing was sampled and the command touched no file. */
  private boolean hasHostFiles() throws IOException {
    try (Stream<Path> files = Files.list(raw)) {
      return files.anyMatch(file -> !file.toFile().isHidden());
    }
  }

  private Result convert(int status, Launch launch) {
    try {
      long bytes = FileUtils.sizeOfDirectory(raw.toFile());
      boolean inBatchJob = BATCH_JOB_IDS.stream().anyMatch(name -> System.getenv(name) != null);
      if (conversion == Conversion.NEVER
          || (conversion == Conversion.AUTO && inBatchJob && bytes > LARGE_RAW_BYTES)) {
        launch.writeTo(raw);
        RunFolder.dropTables(run);
        return new Result.LeftRaw(status, bytes);
      }
      try (RunWriter writer = RunWriter.create(run, launch.command(), launch.parameters(), force)) {
        if (hasHostFiles()) {
          Importer.add(Inputs.find(List.of(raw)), writer);
        }
        writer.commit();
      }
      FileUtils.deleteQuietly(raw.toFile());
      return new Result.Converted(status);
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      String cause = e instanceof WeftException ? e.getMessage() : e.toString();
      return new Result.Failed(
          status, "%s; the raw files stay in %s, for 'weft import'".formatted(cause, raw));
    }
  }
}
