package weft.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;
import weft.WeftException;
import weft.cli.output.Field;
import weft.cli.output.Format;
import weft.diff.Change;
import weft.diff.Diff;
import weft.diff.Side;
import weft.run.Dataset;
import weft.table.TimeRange;
import weft.units.Human;

@Command(
    name = "diff",
    header = "Show what changed between two runs, or two time ranges of one.",
    description = {
      "Example: weft diff old.weft new.weft --fail-above 20",
      "         weft diff job.weft --before 0..10s --after 50s..60s",
      "",
      "Compares volume, patterns, pairs, message sizes and time per call. The largest impact comes"
          + " first: the difference as a share of all bytes, messages or run time."
    })
final class DiffCommand implements Runnable {
  private static final int TABLE_ROWS_PER_ASPECT = 10;

  /** Counted from an input's first record. */
  record Offsets(long fromNs, long toNs) {}

  @Spec private CommandSpec spec;

  @Parameters(index = "0", paramLabel = "A", description = InputOptions.INPUT)
  private Path first;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "B",
      description = "What A is compared with. Default: A itself.")
  private @Nullable Path second;

  @Option(
      names = "--before",
      paramLabel = "FROM..TO",
      order = 1,
      converter = Range.class,
      description = "Only this stretch of A, counted from its first record: 2..5, ..100ms, 1min..")
  private @Nullable Offsets before;

  @Option(
      names = "--after",
      paramLabel = "FROM..TO",
      order = 2,
      converter = Range.class,
      description = "Only this stretch of B.")
  private @Nullable Offsets after;

  @Option(
      names = "--fail-above",
      paramLabel = "PERCENT",
      order = 3,
      converter = Percent.class,
      description =
          "Exit with 1 if traffic changed, or a call slowed, by more than this. Changes too small to matter are ignored.")
  private @Nullable Double limitPercent;

  @Mixin private FormatOption output;
  @Mixin private InputOptions input;

  @Override
  public void run() {
    if (second == null && (before == null || after == null)) {
      throw new ParameterException(
          spec.commandLine(), "give two inputs, or one with both --before and --after");
    }
    Diff diff = compare();
    PrintWriter err = spec.commandLine().getErr();
    diff.omissions().forEach(omission -> Remarks.warn(err, "left out " + omission));
    if (output.format() == Format.TABLE) {
      printTable(diff.changes());
    } else {
      output.print(fields(), diff.changes());
    }
    if (limitPercent != null) {
      failOn(diff.exceeding(limitPercent));
    }
  }

  private Diff compare() {
    try (Dataset a = input.open(List.of(first));
        Dataset b = second == null ? null : input.open(List.of(second))) {
      return Diff.of(side(a, before, "--before"), side(b == null ? a : b, after, "--after"));
    }
  }

  private Side side(Dataset data, @Nullable Offsets offsets, String option) {
    if (offsets == null) {
      return new Side(data, TimeRange.ALL);
    }
    TimeRange span = data.span().orElse(new TimeRange(0, 0));
    if (offsets.fromNs() > span.durationNs()) {
      throw new WeftException(
          option + " starts past the input's end, at " + Human.seconds(span.durationNs() / 1e9));
    }
    long endNs = span.startNs() + Math.min(offsets.toNs(), span.durationNs());
    return new Side(data, new TimeRange(span.startNs() + offsets.fromNs(), endNs));
  }

  private void printTable(List<Change> changes) {
    PrintWriter out = spec.commandLine().getOut();
    if (changes.isEmpty()) {
      out.println("No change.");
      return;
    }
    Map<Change.Aspect, Integer> seen = new EnumMap<>(Change.Aspect.class);
    List<Change> shown =
        changes.stream()
            .filter(change -> seen.merge(change.aspect(), 1, Integer::sum) <= TABLE_ROWS_PER_ASPECT)
            .toList();
    output.print(fields(), shown);
    if (shown.size() < changes.size()) {
      out.printf(
          "and %s more; --format csv lists all%n", Human.count(changes.size() - shown.size()));
    }
  }

  private static void failOn(List<Change> failing) {
    if (!failing.isEmpty()) {
      Change worst = failing.get(0);
      throw new WeftException(
          "%s above --fail-above, the largest in %s: %s, %s"
              .formatted(
                  Human.count(failing.size(), "change"),
                  worst.aspect().label(),
                  worst.item(),
                  worst.percent() == null ? worst.status() : signed(worst.percent())));
    }
  }

  private static List<Field<Change>> fields() {
    return List.of(
        Field.plain("aspect", change -> change.aspect().label()),
        Field.plain("item", Change::item),
        Field.plain("status", Change::status),
        amount("before", Change::before),
        amount("after", Change::after),
        Field.plain("unit", change -> change.unit().label()),
        new Field<>("percent", Change::percent, change -> signed(change.percent())),
        Field.share("impact", Change::impact),
        Field.plain("significant", Change::significant));
  }

  private static Field<Change> amount(String name, Function<Change, @Nullable Double> value) {
    return new Field<>(name, value::apply, change -> readable(value.apply(change), change.unit()));
  }

  private static String readable(@Nullable Double value, Change.Unit unit) {
    if (value == null) {
      return "";
    }
    return switch (unit) {
      case BYTES -> Human.bytes(value);
      case MESSAGES -> Human.count(value.longValue());
      case SECONDS -> Human.seconds(value);
    };
  }

  private static String signed(@Nullable Double percent) {
    return percent == null ? "" : String.format(Locale.ROOT, "%+.1f%%", percent);
  }

  static final class Range implements ITypeConverter<Offsets> {
    @Override
    public Offsets convert(String text) {
      String[] ends = text.split("\\.\\.|:", -1);
      if (ends.length != 2) {
        throw new TypeConversionException("'" + text + "' is not a range such as 2s..5s");
      }
      Converters.Nanoseconds time = new Converters.Nanoseconds();
      long fromNs = ends[0].isBlank() ? 0 : time.convert(ends[0]);
      long toNs = ends[1].isBlank() ? Long.MAX_VALUE : time.convert(ends[1]);
      if (fromNs > toNs) {
        throw new TypeConversionException("'" + text + "' ends before it starts");
      }
      return new Offsets(fromNs, toNs);
    }
  }

  static final class Percent implements ITypeConverter<Double> {
    @Override
    public Double convert(String text) {
      String number = text.replaceFirst("%\\s*$", "").strip();
      if (!number.matches("\\d+\\.?\\d*|\\.\\d+")) {
        throw new TypeConversionException("'" + text + "' is not a percentage such as 10 or 2.5");
      }
      return Double.valueOf(number);
    }
  }
}
