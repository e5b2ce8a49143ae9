package weft.cli;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import weft.predict.TableQuestion;
import weft.units.Dates;

@Command(
    name = "train",
    header = "Learn a yes-or-no label from the columns of any table.",
    description = {
      "Example: weft predict train runs.csv --label 'slowdown >= 1.2' --features app,nodes",
      "",
      "With --time, the first 70%% of the rows train and the rest test; without, five folds take"
          + " turns. Name only features that are known before the label is."
    })
final class PredictTrainCommand implements Runnable {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "TABLE.csv", description = "A table with a header; - is standard input.")
  private Path table;

  @Option(
      names = "--label",
      paramLabel = "EXPR",
      required = true,
      description = "What to predict: a column of yes and no or 1 and 0, or an SQL condition.")
  private String label;

  @Option(
      names = "--features",
      paramLabel = "A,B",
      required = true,
      split = ",",
      hideParamSyntax = true,
      description = "The columns to predict it from: numbers, or text as categories.")
  private List<String> features;

  @Option(
      names = "--where",
      paramLabel = "EXPR",
      description = "Use only these rows, such as \"app <> 'test'\".")
  private @Nullable String where;

  @Option(
      names = "--time",
      paramLabel = "COLUMN",
      description = "Test on the latest rows, by these dates or numbers.")
  private @Nullable String time;

  @Option(
      names = "--within",
      paramLabel = "COLUMN",
      description = "Split the rows of each value, such as each system, on their own.")
  private @Nullable String within;

  @Option(
      names = "--group",
      paramLabel = "COLUMN",
      description = "Never split the rows of one value, such as one job.")
  private @Nullable String group;

  @Option(
      names = "--dates",
      paramLabel = "ORDER",
      order = 85,
      converter = LogOptions.Order.class,
      description = "day-first or month-first, for dates such as 01/02/2025.")
  private Dates.@Nullable Order dateOrder;

  @Mixin private TrainingOutput output;

  @Override
  public void run() {
    List<String> named = features.stream().filter(name -> !name.isBlank()).toList();
    if (named.isEmpty() || label.isBlank()) {
      throw new ParameterException(
          spec.commandLine(), (named.isEmpty() ? "--features" : "--label") + " is empty");
    }
    output.study(
        new TableQuestion(label, named, where, time, within, group)
            .about(table, Dates.in(null).with(dateOrder)));
  }
}
