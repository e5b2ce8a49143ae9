package weft.cli;

import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import weft.run.Dataset;
import weft.table.TimeRange;
import weft.units.Dates;
import weft.units.Quantities;

/** {@code --from} and {@code --to} for logs, where dates say more than offsets. */
final class PeriodOptions {
  private static final long DAY_NS = 86_400_000_000_000L;

  @Spec private CommandSpec spec;

  @Option(
      names = "--from",
      paramLabel = "T",
      order = 70,
      description =
          "Start at a date, such as '2025-06-17 14:00', or this long after the input's first"
              + " record: 12h, 30d.")
  private @Nullable String from;

  @Option(
      names = "--to",
      paramLabel = "T",
      order = 71,
      description = "End there. A date with no time includes that day.")
  private @Nullable String to;

  /** Refuses what is no time, before the input is read. */
  void check(LogOptions logs) {
    ends(() -> 0, logs);
  }

  TimeRange range(Dataset data, LogOptions logs) {
    TimeRange range = ends(() -> data.span().map(TimeRange::startNs).orElse(0L), logs);
    if (range.startNs() > range.endNs()) {
      throw new ParameterException(spec.commandLine(), "--from is later than --to");
    }
    return range;
  }

  private TimeRange ends(LongSupplier originNs, LogOptions logs) {
    long startNs = from == null ? Long.MIN_VALUE : moment("--from", from, originNs, logs);
    long endNs = to == null ? Long.MAX_VALUE : moment("--to", to, originNs, logs);
    boolean wholeDay =
        to != null && Dates.looksLike(to) && to.matches("[^:]*[-/ .][^:]*[-/ .][^:]*");
    return new TimeRange(startNs, wholeDay ? endNs + DAY_NS - 1 : endNs);
  }

  private long moment(String option, String text, LongSupplier originNs, LogOptions logs) {
    try {
      if (Dates.looksLike(text)) {
        return logs.hints().dates().nanos(text);
      }
      return Math.addExact(originNs.getAsLong(), Quantities.nanoseconds(text));
    } catch (Dates.AmbiguousException e) {
      throw new ParameterException(spec.commandLine(), option + ": " + e.getMessage());
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw new ParameterException(
          spec.commandLine(),
          "%s: '%s' is neither a date such as 2025-06-17 nor a time such as 12h"
              .formatted(option, text));
    }
  }
}
