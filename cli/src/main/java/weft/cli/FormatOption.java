package weft.cli;

import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import weft.cli.output.Field;
import weft.cli.output.Format;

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

  <T> void print(List<Field<T>> fields, List<T> rows) {
    stream(fields, rows::forEach);
  }

  /** Prints the rows that {@code source} gives, as they come. See {@link Format#print}. */
  <T> void stream(List<Field<T>> fields, Consumer<Consumer<T>> source) {
    format.print(fields, source, spec.commandLine().getOut());
  }
}
