package weft.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import weft.hosts.RankSet;
import weft.record.RecordOptions;
import weft.record.Throttle;

/** The options of every command that records jobs. */
final class RecordingOptions {
  private static final long MIN_PERIOD_NS = 1_000_000;

  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec;

  @Option(
      names = "--mode",
      paramLabel = "trace|profile",
      description = "Keep every call (default), or totals and the matrix only.")
  private RecordOptions.Mode mode = RecordOptions.DEFAULTS.mode();

  @Option(
      names = "--ranks",
      paramLabel = "LIST",
      description = "Trace only these ranks, such as 0,4-7. The others keep totals.")
  private @Nullable String ranks;

  @Option(
      names = "--max-size",
      paramLabel = "SIZE",
      converter = Converters.Bytes.class,
      description = "Past this much raw trace, go on with totals per second. Default: 2GiB")
  private @Nullable Long maxBytes;

  @Option(
      names = "--period",
      paramLabel = "TIME",
      converter = Converters.Nanoseconds.class,
      description = "Between counter samples, 1ms or more. Default: 100ms")
  private @Nullable Long periodNs;

  @Option(
      names = "--counters",
      paramLabel = "SET|FILE",
      description = "default, minimal, all, none, or a file of counter names.")
  private String counters = RecordOptions.DEFAULTS.counters();

  @Option(
      names = "--counter-root",
      paramLabel = "DIR",
      description = "Read the sys, proc and run trees under this folder.")
  private @Nullable Path counterRoot;

  @Option(names = "--strace", description = "Add each rank's system calls, which slows them.")
  private boolean strace;

  @Option(
      names = "--throttle",
      paramLabel = "RATE",
      converter = Converters.ThrottleRate.class,
      description = "Pace file reads and writes on each host, as 'weft throttle' does: 200MB/s")
  private @Nullable Long throttleRate;

  @Option(
      names = "--path",
      paramLabel = "DIR",
      description = "With --throttle, pace only the files under this folder. Repeatable.")
  private List<Path> throttledPaths = new ArrayList<>();

  RecordOptions options() {
    try {
      if (periodNs != null && periodNs < MIN_PERIOD_NS) {
        throw new IllegalArgumentException("--period must be 1ms or more");
      }
      if (maxBytes != null && maxBytes < 1) {
        throw new IllegalArgumentException("--max-size must be above 0; or use --mode profile");
      }
      if (throttleRate == null && !throttledPaths.isEmpty()) {
        throw new IllegalArgumentException("--path needs --throttle RATE");
      }
      Throttle throttle = throttleRate == null ? null : new Throttle(throttleRate, throttledPaths);
      RankSet traced = ranks == null ? null : RankSet.parse(ranks);
      return new RecordOptions(
          mode, traced, maxBytes, periodNs, counters, counterRoot, strace, throttle);
    } catch (IllegalArgumentException e) {
      throw new ParameterException(spec.commandLine(), e.getMessage(), e);
    }
  }
}
