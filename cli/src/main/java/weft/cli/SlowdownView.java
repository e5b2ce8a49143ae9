package weft.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weft.cli.output.Field;
import weft.cli.output.Format;
import weft.interference.Curve;
import weft.table.SlowdownRow;
import weft.units.Human;

/** The columns and sentences of {@code weft interference}. */
final class SlowdownView {
  private static final List<Field<SlowdownRow>> MEASURED =
      List.of(
          Field.plain("job", SlowdownRow::job),
          Field.duration("io_interval_s", SlowdownRow::ioIntervalNs),
          ratio("slowdown", SlowdownRow::slowdown),
          ratio("slowdown_p50", SlowdownRow::slowdownP50),
          ratio("slowdown_p99", SlowdownRow::slowdownP99),
          Field.share("seed_spread", SlowdownRow::seedSpread),
          Field.duration("alone_s", row -> wholeNs(row.aloneNs())),
          Field.duration("together_s", row -> wholeNs(row.togetherNs())),
          new Field<>(
              "bytes_per_s",
              "throughput",
              row -> Math.round(row.bytesPerS()),
              row -> Human.bytesPerSecond(row.bytesPerS())));

  /** A table gives the further ones once for each curve. */
  static final List<Field<SlowdownRow>> FIELDS =
      Stream.concat(
              MEASURED.stream(),
              Stream.<Field<SlowdownRow>>of(
                  Field.duration("threshold_s", SlowdownRow::thresholdNs),
                  Field.duration("threshold_estimate_s", SlowdownRow::estimateNs),
                  Field.count("nodes", SlowdownRow::nodes),
                  Field.bytes("size_bytes", SlowdownRow::sizeBytes),
                  Field.plain("variant", SlowdownRow::variant)))
          .toList();

  private SlowdownView() {}

  /** Each curve's table, followed by its threshold. */
  static List<String> lines(List<Curve> curves) {
    List<String> lines = new ArrayList<>();
    for (Curve curve : curves) {
      if (!lines.isEmpty()) {
        lines.add("");
      }
      if (!curve.variant().isEmpty()) {
        lines.add("With " + curve.variant() + ":");
      }
      lines.addAll(Format.tableLines(MEASURED, curve.rows()));
      lines.add("");
      lines.add(threshold(curve));
    }
    return lines;
  }

  static String threshold(Curve curve) {
    String lead =
        "I/O-congestion threshold" + (curve.variant().isEmpty() ? "" : " with " + curve.variant());
    if (curve.rows().stream().noneMatch(SlowdownRow::io)) {
      return lead + ": none, since no job does I/O";
    }
    Long thresholdNs = curve.thresholdNs();
    Long estimateNs = curve.estimateNs();
    return "%s: %s (closed-form estimate: %s)"
        .formatted(
            lead,
            thresholdNs == null
                ? "none, I/O does not congest itself at any interval"
                : "an interval of " + Human.seconds(thresholdNs / 1e9),
            estimateNs == null ? "none" : Human.seconds(estimateNs / 1e9));
  }

  private static Field<SlowdownRow> ratio(String name, ToDoubleFunction<SlowdownRow> value) {
    return Field.number(
        name,
        row -> Double.isFinite(value.applyAsDouble(row)) ? value.applyAsDouble(row) : null,
        times -> String.format(Locale.ROOT, "%.2fx", times));
  }

  private static @Nullable Long wholeNs(double ns) {
    return Double.isNaN(ns) ? null : Math.round(ns);
  }
}
