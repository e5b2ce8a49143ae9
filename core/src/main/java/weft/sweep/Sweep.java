package weft.sweep;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import weft.WeftException;
import weft.record.RecordOptions;
import weft.record.Recorder;
import weft.run.Manifest;

/** Records those jobs of a plan that its folder lacks, one at a time. */
public final class Sweep {
  /** A shell reports a signal as this plus its number. */
  private static final int SIGNALLED = 128;

  /** Hears of the jobs as they run. */
  public interface Progress {
    void starting(Trial trial, int number, int planned, List<String> command);

    void warning(String text);
  }

  /**
   * How a sweep ended.
   *
   * @param recorded of the {@code planned} runs, with those that were there before
   * @param stopped by a signal
   * @param exitStatus for that signal, or else of the first job that failed
   */
  public record Outcome(int planned, int recorded, int failed, boolean stopped, int exitStatus) {}

  private record Ending(int status, boolean stopped) {}

  private final Path programs;
  private final Path folder;
  private final Plan plan;
  private final RecordOptions options;

  /** {@code programs} is the folder of {@code weft-exec} and the recorder. */
  public Sweep(Path programs, Path folder, Plan plan, RecordOptions options) {
    this.programs = programs;
    this.folder = folder;
    this.plan = plan;
    this.options = options;
  }

  public Outcome run(Progress progress) throws InterruptedException {
    Recorder.check(programs, options);
    var setup =
        new SweepFolder.Setup(plan.command().words(), plan.parameterNames(), options.asText());
    try (SweepFolder runs = SweepFolder.open(folder, setup)) {
      return recordMissing(runs, progress);
    } catch (IOException e) {
      throw WeftException.cannot("write", folder, e);
    }
  }

  private Outcome recordMissing(SweepFolder runs, Progress progress)
      throws IOException, InterruptedException {
    List<Trial> planned = plan.trials();
    List<Trial> missing = planned.stream().filter(trial -> !runs.holds(trial)).toList();
    int recorded = planned.size() - missing.size();
    int failed = 0;
    int status = 0;
    for (Trial trial : missing) {
      progress.starting(
          trial, recorded + failed + 1, planned.size(), plan.command().at(trial.point()));
      Ending ending = record(trial, runs, progress);
      runs.dropDrafts();
      if (ending.stopped()) {
        return new Outcome(planned.size(), recorded, failed, true, ending.status());
      }
      if (ending.status() == 0) {
        recorded++;
      } else if (failed++ == 0) {
        status = ending.status();
      }
    }
    return new Outcome(planned.size(), recorded, failed, false, status);
  }

  private Ending record(Trial trial, SweepFolder runs, Progress progress)
      throws IOException, InterruptedException {
    Path draft = runs.draft(trial);
    Recorder recorder = new Recorder(programs, draft, options, Recorder.Conversion.ALWAYS, false);
    Recorder.Result result =
        recorder.record(plan.command().at(trial.point()), trial.point().values());
    // A job that is told to stop may end early with status 0.
    if (recorder.stopSignal() != 0) {
      return new Ending(SIGNALLED + recorder.stopSignal(), true);
    }
    if (result instanceof Recorder.Result.Converted && result.exitStatus() == 0) {
      Manifest.read(draft).warnings().forEach(text -> progress.warning(trial + ": " + text));
      runs.keep(trial, draft);
      return new Ending(0, false);
    }
    String cause = "the job ended with status " + result.exitStatus();
    if (result instanceof Recorder.Result.Failed failure) {
      cause = failure.cause();
    }
    if (Files.exists(draft)) {
      String kept = runs.setAside(trial, draft).toString();
      cause =
          cause.contains(draft.toString())
              ? cause.replace(draft.toString(), kept)
              : cause + "; its recording is in " + kept;
    }
    progress.warning(trial + " does not count: " + cause);
    return new Ending(Math.max(result.exitStatus(), 1), false);
  }
}
