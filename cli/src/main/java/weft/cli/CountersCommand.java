package weft.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import weft.cli.output.Field;
import weft.cli.output.Format;
import weft.cli.output.TerminalText;
import weft.counters.CounterSummary;
import weft.counters.Observation;
import weft.counters.Series;
import weft.counters.SeriesSummary;
import weft.run.Dataset;
import weft.units.Human;

@Command(
    name = "counters",
    header = "Sum up the adapters' counters, and the signals that they give.",
    description = {
      "Example: weft counters job.weft --explain",
      "",
      "Shows the signals derived from each adapter's counters, then the counters. total is the"
          + " increase over the run; for a share or ratio, total and mean_rate are the whole run's"
          + " value and peak_rate the highest interval's."
    })
final class CountersCommand implements Runnable {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "INPUT", arity = "1..*", description = InputOptions.INPUT)
  private List<Path> paths;

  @Option(
      names = "--all",
      order = 1,
      description = "Keep rows that did not change in a table too, as CSV and JSON do.")
  private boolean all;

  @Option(names = "--signals", order = 2, description = "Show only the derived signals.")
  private boolean signalsOnly;

  @Option(names = "--explain", order = 3, description = "Add what each row means.")
  private boolean explain;

  @Mixin private FormatOption output;
  @Mixin private InputOptions input;

  @Override
  public void run() {
    try (Dataset data = input.open(paths)) {
      CounterSummary summary = CounterSummary.of(data);
      input.report(summary.warnings());
      List<Field<SeriesSummary>> fields = fields(data.manifests().size() > 1);
      List<SeriesSummary> rows =
          summary.rows().stream().filter(row -> row.series().signal() || !signalsOnly).toList();
      if (output.format() == Format.TABLE) {
        printTables(fields, rows, summary.observations());
      } else {
        output.print(fields, rows);
      }
    }
  }

  private void printTables(
      List<Field<SeriesSummary>> fields, List<SeriesSummary> rows, List<Observation> observations) {
    PrintWriter out = spec.commandLine().getOut();
    if (rows.isEmpty()) {
      out.println("No counters here; 'weft doctor' shows which ones a machine offers.");
      return;
    }
    List<SeriesSummary> shown = rows.stream().filter(row -> all || !row.idle()).toList();
    for (boolean signals : List.of(true, false)) {
      List<SeriesSummary> part =
          shown.stream().filter(row -> row.series().signal() == signals).toList();
      if (!part.isEmpty()) {
        out.println(signals ? "Signals" : "Counters");
        output.print(fields, part);
        out.println();
      }
    }
    observations.forEach(each -> out.println("* " + TerminalText.plain(each.text())));
    if (shown.size() < rows.size()) {
      out.printf(
          "%s did not change; --all shows them.%n", Human.count(rows.size() - shown.size(), "row"));
    }
  }

  private List<Field<SeriesSummary>> fields(boolean severalRuns) {
    List<Field<SeriesSummary>> fields = new ArrayList<>();
    fields.add(Field.plain("host", row -> row.series().device().host()));
    fields.add(Field.plain("device", row -> row.series().device().name()));
    fields.add(Field.plain("name", row -> row.series().name()));
    fields.add(Field.plain("unit", row -> row.series().unit().label()));
    fields.add(amount("last", SeriesSummary::last));
    fields.add(
        output.format() == Format.TABLE ? markedTotal() : amount("total", SeriesSummary::total));
    fields.add(rate("mean_rate", SeriesSummary::mean));
    fields.add(rate("peak_rate", SeriesSummary::peak));
    if (severalRuns) {
      fields.add(Field.plain("run", row -> row.series().device().run()));
    }
    if (explain) {
      fields.add(Field.plain("meaning", CountersCommand::meaning));
    }
    return fields;
  }

  private static String meaning(SeriesSummary row) {
    return row.series().meaning() + (row.saturated() ? " (saturated)" : "");
  }

  private static Field<SeriesSummary> markedTotal() {
    Field<SeriesSummary> total = amount("total", SeriesSummary::total);
    return new Field<>(
        total.name(),
        row -> row.saturated() ? row.last() : row.total(),
        row -> row.saturated() ? "saturated" : total.readable().apply(row));
  }

  private static Field<SeriesSummary> amount(
      String name, Function<SeriesSummary, @Nullable Number> value) {
    return number(name, value, Series::readableAmount);
  }

  private static Field<SeriesSummary> rate(
      String name, Function<SeriesSummary, @Nullable Number> value) {
    return number(name, value, Series::readable);
  }

  private static Field<SeriesSummary> number(
      String name,
      Function<SeriesSummary, @Nullable Number> value,
      BiFunction<Series, Double, String> readable) {
    return new Field<>(
        name,
        value::apply,
        row -> {
          Number number = value.apply(row);
          return number == null ? "" : readable.apply(row.series(), number.doubleValue());
        });
  }
}
