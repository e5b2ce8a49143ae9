package weft.cli;

import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import weft.cli.output.Field;
import weft.cli.output.Format;
import weft.cli.output.RowPrinter;

/** The {@code --format} option, and printing by it. */
final class FormatOption {
  @Spec private CommandSpec spec;

  @Option(
      names = "--format",
      paramLabel = "table|csv|json",
      order = 80,
      description = "A table has readable units; CSV and JSON have seconds and bytes.")
  private Format format = Format.TABLE;

  Format format() {
    return format;
  }

  <T> RowPrinter<T> open(List<Field<T>> fields) {
    return format.open(fields, spec.commandLine().getOut());
  }

  <T> void print(List<Field<T>> fields, List<T> rows) {
    try (RowPrinter<T> printer = open(fields)) {
      rows.forEach(printer::print);
    }
  }
}
