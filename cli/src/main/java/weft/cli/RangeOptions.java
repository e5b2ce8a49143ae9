package weft.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import weft.run.Dataset;
import weft.table.TimeRange;
import weft.units.Human;

/** The {@code --from} and {@code --to} options. */
final class RangeOptions {
  @Spec private CommandSpec spec;

  @Option(
      names = "--from",
      paramLabel = "T",
      order = 70,
      converter = Converters.Nanoseconds.class,
      description = "Start this long after the input's first record: 2.5, 100ms, 10min.")
  private @Nullable Long fromNs;

  @Option(
      names = "--to",
      paramLabel = "T",
      order = 71,
      converter = Converters.Nanoseconds.class,
      description = "End this long after the input's first record.")
  private @Nullable Long toNs;

  boolean isWhole() {
    return fromNs == null && toNs == null;
  }

  /** {@link TimeRange#ALL} without either option; else an open end is that of the input. */
  TimeRange range(Dataset data) {
    if (isWhole()) {
      return TimeRange.ALL;
    }
    if (fromNs != null && toNs != null && fromNs > toNs) {
      throw new ParameterException(spec.commandLine(), "--from is later than --to");
    }
    TimeRange span = data.span().orElse(new TimeRange(0, 0));
    if (fromNs != null && fromNs > span.durationNs()) {
      Remarks.warn(
          spec.commandLine().getErr(),
          "--from is past the input's end, at " + Human.seconds(span.durationNs() / 1e9));
    }
    long start = fromNs == null ? span.startNs() : after(span.startNs(), fromNs);
    return new TimeRange(
        start, toNs == null ? Math.max(start, span.endNs()) : after(span.startNs(), toNs));
  }

  private static long after(long originNs, long offsetNs) {
    return originNs > Long.MAX_VALUE - offsetNs ? Long.MAX_VALUE : originNs + offsetNs;
  }
}
