package weft.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import weft.cli.output.Field;
import weft.cli.output.Format;
import weft.run.Dataset;
import weft.table.Table;
import weft.tally.Tally;
import weft.tally.TallyRow;
import weft.units.Human;

@Command(
    name = "tally",
    header = "List time, calls and bytes by call.",
    description = {
      "Example: weft tally job.weft --by rank",
      "",
      "Sums the calls by name, largest time first. Times include nested calls, and share is a"
          + " fraction of the ranks' run time."
    })
final class TallyCommand implements Runnable {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "INPUT", arity = "1..*", description = InputOptions.INPUT)
  private List<Path> paths;

  @Option(
      names = "--by",
      paramLabel = "name|rank|site|file",
      order = 1,
      description = "Split the rows by rank, call site or file as well.")
  private Tally.By by = Tally.By.NAME;

  @Mixin private FormatOption output;
  @Mixin private InputOptions input;

  @Override
  public void run() {
    try (Dataset data = input.open(paths)) {
      if (data.count(Table.PROFILE) == 0 && data.count(Table.FLOWS) > 0) {
        Remarks.warn(
            spec.commandLine().getErr(),
            "a capture has no calls to sum; try 'weft matrix', 'weft phases' or 'weft flows'");
      }
      output.stream(fields(by), print -> Tally.forEach(data, by, print));
    }
  }

  /** Prints the {@code limit} calls that took longest as a table; nothing if there are no calls. */
  static void printTop(Dataset data, int limit, PrintWriter out) {
    List<TallyRow> rows = Tally.rows(data, Tally.By.NAME);
    if (rows.isEmpty()) {
      return;
    }
    Format.TABLE.print(fields(Tally.By.NAME), rows.stream().limit(limit)::forEach, out);
    if (rows.size() > limit) {
      out.println("and " + Human.count(rows.size() - limit) + " more; 'weft tally' lists them all");
    }
    out.flush();
  }

  private static List<Field<TallyRow>> fields(Tally.By by) {
    List<Field<TallyRow>> fields = new ArrayList<>();
    switch (by) {
      case NAME -> {}
      case RANK -> fields.add(Field.plain("rank", TallyRow::rank));
      case SITE -> fields.add(Field.plain("site", TallyRow::site));
      case FILE -> fields.add(Field.plain("file", TallyRow::file));
    }
    fields.add(Field.plain("api", TallyRow::api));
    fields.add(Field.plain("name", TallyRow::name));
    fields.add(Field.count("calls", TallyRow::calls));
    fields.add(Field.duration("time_s", TallyRow::timeNs));
    fields.add(Field.share("share", TallyRow::share));
    fields.add(Field.duration("mean_s", TallyRow::meanNs));
    fields.add(Field.duration("min_s", TallyRow::minNs));
    fields.add(Field.duration("max_s", TallyRow::maxNs));
    fields.add(Field.bytes("bytes", TallyRow::bytes));
    return fields;
  }
}
