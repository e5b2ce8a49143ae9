package weft.cli;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import weft.cli.output.Field;
import weft.run.Dataset;
import weft.run.QueryResult;

@Command(
    name = "sql",
    header = "Query the tables of a run.",
    customSynopsis = "weft sql [OPTIONS] INPUT... QUERY",
    description = {
      "Example: weft sql job.weft \"SELECT name, sum(bytes) FROM profile GROUP BY name\"",
      "",
      "Runs a query, in DuckDB's dialect, over the tables of the input. 'SHOW TABLES' lists them,"
          + " and 'DESCRIBE calls' gives the columns of one."
    })
final class SqlCommand implements Runnable {
  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "INPUT... QUERY",
      hideParamSyntax = true,
      arity = "1..*",
      description = InputOptions.INPUT + " Then the query, in quotes.")
  private List<String> words;

  @Mixin private FormatOption output;
  @Mixin private LogOptions logs;
  @Mixin private InputOptions input;

  @Override
  public void run() {
    String query = words.get(words.size() - 1);
    if (words.size() < 2 || query.isBlank() || new File(query).exists()) {
      throw new ParameterException(spec.commandLine(), "give the input and then a query in quotes");
    }
    List<Path> paths = words.subList(0, words.size() - 1).stream().map(Path::of).toList();
    try (Dataset data = input.open(paths, logs)) {
      data.query(result -> print(new QueryResult(result)), query);
    }
  }

  private void print(QueryResult result) {
    List<Field<List<@Nullable Object>>> fields =
        IntStream.range(0, result.columns().size())
            .mapToObj(
                i ->
                    Field.<List<@Nullable Object>>plain(result.columns().get(i), row -> row.get(i)))
            .toList();
    output.stream(fields, result::forEachRow);
  }
}
