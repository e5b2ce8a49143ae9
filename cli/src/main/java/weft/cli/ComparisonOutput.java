package weft.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import weft.cli.output.Field;
import weft.cli.output.Format;
import weft.cli.output.JsonObject;
import weft.cli.output.Paragraph;
import weft.diagnose.baseline.CallChange;
import weft.diagnose.baseline.Change;
import weft.diagnose.baseline.Comparison;
import weft.diagnose.baseline.CounterChange;
import weft.diagnose.baseline.HostChange;
import weft.hosts.HostList;
import weft.units.Human;

/**
 * Says why a run was slower than its baseline. JSON has every row, and the text those that matter.
 */
record ComparisonOutput(Comparison comparison) {
  private static final int MOST_ROWS = 6;

  /** Of the longer run. Smaller changes are not worth a line. */
  private static final double LEAST_SHOWN = 0.005;

  private static final List<Field<CallChange>> CALLS =
      List.of(
          Field.plain("name", call -> call.time().name()),
          extra("extra", call -> call.time().extraNs()),
          Field.duration("baseline_s", call -> Math.round(call.time().beforeNs())),
          Field.duration("time_s", call -> Math.round(call.time().afterNs())),
          Field.number("baseline_calls", call -> known(call.callsBefore(), call), Human::number),
          Field.number("calls", call -> known(call.callsAfter(), call), Human::number),
          Field.plain("api", CallChange::api),
          Field.plain("site", CallChange::site));

  private static final List<Field<HostChange>> HOSTS =
      List.of(
          Field.plain("host", HostChange::host),
          extra("extra", HostChange::extraNs),
          extra("compute", HostChange::computeNs),
          extra("transfer", HostChange::transferNs),
          extra("io", HostChange::ioNs),
          extra("wait", HostChange::waitNs),
          new Field<>(
              "baseline_hosts",
              HostChange::hostsBefore,
              row -> HostList.compress(row.hostsBefore())));

  private static final List<Field<CounterChange>> COUNTERS =
      List.of(
          Field.plain("name", row -> row.series().name()),
          Field.plain("host", row -> row.series().device().host()),
          Field.plain("device", row -> row.series().device().name()),
          new Field<>(
              "baseline", CounterChange::before, r -> r.series().readableAmount(r.before())),
          new Field<>("value", CounterChange::after, r -> r.series().readableAmount(r.after())),
          Field.duration("extra_s", CounterChange::extraNs));

  JsonObject json() {
    List<Field<CounterChange>> counters = new ArrayList<>(COUNTERS);
    counters.add(Field.plain("unit", row -> row.series().unit().label()));
    return new JsonObject()
        .with("run", comparison.run())
        .with("baseline", comparison.baseline())
        .with("time_s", seconds(comparison.time().afterNs()))
        .with("baseline_s", seconds(comparison.time().beforeNs()))
        .with("extra_s", seconds(comparison.time().extraNs()))
        .with("unexplained_s", seconds(comparison.unexplainedNs()))
        .with("summary", comparison.summary())
        .with("by_cause", objects(changes("cause"), comparison.causes()))
        .with("by_activity", objects(changes("activity"), comparison.activities()))
        .with("by_call", objects(CALLS, comparison.calls()))
        .with("by_host", objects(HOSTS, comparison.hosts()))
        .with("by_counter", objects(counters, comparison.counters()))
        .with("caveats", comparison.caveats());
  }

  List<String> lines() {
    List<String> lines = new ArrayList<>(List.of("Against the baseline"));
    lines.addAll(Paragraph.lines("  ", comparison.summary()));
    comparison.caveats().forEach(caveat -> lines.addAll(Paragraph.lines("  - ", caveat)));
    if (!comparison.slower()) {
      return lines;
    }

    List<Field<Change>> byCause = changes("cause").subList(0, 2);
    table(lines, "Extra time by cause", byCause, comparison.causesAndRest());
    table(
        lines,
        "By activity",
        changes("activity"),
        notable(comparison.activities(), Change::extraNs));
    table(lines, "By call", CALLS, notable(comparison.calls(), call -> call.time().extraNs()));
    table(
        lines,
        "By host, for its mean rank; extra leaves out the waits",
        HOSTS,
        comparison.hosts().stream().limit(MOST_ROWS).toList());
    table(
        lines,
        "Counters that rose",
        COUNTERS,
        comparison.counters().stream().limit(MOST_ROWS).toList());
    return lines;
  }

  /** The greatest changes in either direction, in their order. */
  private <T> List<T> notable(List<T> rows, ToDoubleFunction<T> extraNs) {
    double leastNs =
        rows.stream()
            .mapToDouble(row -> -Math.abs(extraNs.applyAsDouble(row)))
            .sorted()
            .limit(MOST_ROWS)
            .max()
            .orElse(0);
    double floorNs = Math.max(-leastNs, LEAST_SHOWN * comparison.time().afterNs());
    return rows.stream().filter(row -> Math.abs(extraNs.applyAsDouble(row)) >= floorNs).toList();
  }

  private static <T> void table(
      List<String> lines, String title, List<Field<T>> fields, List<T> rows) {
    if (!rows.isEmpty()) {
      lines.addAll(List.of("", title));
      Format.tableLines(fields, rows).forEach(line -> lines.add("  " + line));
    }
  }

  private static List<Field<Change>> changes(String name) {
    return List.of(
        Field.plain(name, Change::name),
        extra("extra", Change::extraNs),
        Field.duration("baseline_s", change -> Math.round(change.beforeNs())),
        Field.duration("time_s", change -> Math.round(change.afterNs())));
  }

  /** A difference, which a table shows with its sign. */
  private static <T> Field<T> extra(String name, ToDoubleFunction<T> ns) {
    Function<T, Double> value = row -> seconds(ns.applyAsDouble(row));
    return new Field<>(
        name + "_s",
        name,
        value::apply,
        row -> (value.apply(row) > 0 ? "+" : "") + Human.seconds(value.apply(row)));
  }

  private static <T> List<JsonObject> objects(List<Field<T>> fields, List<T> rows) {
    return rows.stream().map(row -> JsonObject.of(fields, row)).toList();
  }

  private static @Nullable Double known(double calls, CallChange call) {
    return call.api() == null ? null : calls;
  }

  private static double seconds(double ns) {
    return Math.round(ns) / 1e9;
  }
}
