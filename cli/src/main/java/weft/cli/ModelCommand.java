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
import weft.cli.output.Format;
import weft.scaling.Forecast;
import weft.scaling.Holdout;
import weft.scaling.Study;

@Command(
    name = "model",
    header = "Fit scaling models, and predict larger runs.",
    description = {
      "Example: weft model study/ --predict p=1024",
      "",
      "Fits a formula to each call path and metric of runs at several sizes, ranks them by their"
          + " cost at the largest predicted scale, and names the storage wall."
    })
final class ModelCommand implements Runnable {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "INPUT", arity = "1..*", description = StudyOptions.INPUT)
  private List<Path> paths;

  @Option(
      names = "--holdout",
      order = 12,
      description = "Also predict the largest measured scale from the others, and give the errors.")
  private boolean holdOut;

  @Option(
      names = "--io",
      paramLabel = "PATTERN",
      order = 13,
      description = "The call paths that are I/O, for the storage wall. Repeatable.")
  private List<String> io = new ArrayList<>();

  @Option(names = "--all", order = 14, description = "List every model in the table.")
  private boolean all;

  @Mixin private PredictOptions predict;
  @Mixin private StudyOptions choice;
  @Mixin private FormatOption output;
  @Mixin private InputOptions input;

  @Override
  public void run() {
    Study study = choice.read(input, paths, predict.points());
    predict.check(predict.points(), study.parameters(), input);
    Forecast forecast = Forecast.of(study, predict.modeler(), predict.points(), io);
    Holdout holdout = holdOut ? Holdout.of(study, predict.modeler()) : new Holdout(List.of());
    if (holdOut && holdout.trials().isEmpty()) {
      input.report(List.of("--holdout needs three scales or more, and no series has them"));
    }
    if (!io.isEmpty() && forecast.storageWall().isEmpty()) {
      input.report(List.of("--io does not split the time series into I/O and the rest"));
    }
    PrintWriter out = spec.commandLine().getOut();
    switch (output.format()) {
      case TABLE -> Format.printLines(new ModelTable(forecast, all).lines(holdout), out);
      case CSV -> ModelCsv.print(forecast, holdout, out);
      case JSON -> ModelJson.print(forecast, holdout, predict.modelerName(), out);
    }
    if (output.format() != Format.TABLE) {
      ModelTable.advice(forecast.advice(), forecast.models().size())
          .forEach(line -> Remarks.warn(spec.commandLine().getErr(), line));
    }
  }
}
