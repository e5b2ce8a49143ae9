package weft.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import weft.WeftException;
import weft.cli.output.Field;
import weft.learn.Model;
import weft.learn.ModelFile;
import weft.predict.LinkFailures;
import weft.predict.Risk;
import weft.predict.TableQuestion;
import weft.predict.TableRisks;
import weft.predict.congestion.CongestionQuestion;
import weft.predict.congestion.JobRisks;
import weft.run.Dataset;
import weft.units.Dates;

@Command(
    name = "apply",
    header = "Ask a saved model about new rows, links or queued jobs.",
    description = {
      "Example: weft predict apply links.model opensm.log",
      "",
      "Gives id,probability,reasons. A table's rows keep their order. Links are ranked for the 24"
          + " hours after the last event. The reasons are the values that weigh most, each with what"
          + " it adds to the logarithm of the odds."
    })
final class PredictApplyCommand implements Runnable {
  private static final List<Field<Risk>> FIELDS =
      List.of(
          Field.plain("id", Risk::id),
          Field.number("probability", risk -> (float) risk.probability(), TrainingOutput::rounded),
          Field.plain(
              "reasons",
              risk ->
                  risk.reasons().stream()
                      .map(Model.Reason::toString)
                      .collect(Collectors.joining("; "))));

  @Spec private CommandSpec spec;

  @Parameters(index = "0", paramLabel = "MODEL", description = "A file that -o saved.")
  private Path model;

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "INPUT",
      description = "Of the kind that the model learned from: one table, or logs, jobs and runs.")
  private List<Path> paths;

  @Option(
      names = "--id",
      paramLabel = "COLUMN",
      description =
          "What names a table's rows. Default: id; else job, job_id or name, if no two rows share"
              + " it; else the row's number.")
  private @Nullable String id;

  @Mixin private FormatOption output;
  @Mixin private LogOptions logs;
  @Mixin private InputOptions input;

  @Override
  public void run() {
    if (Files.isDirectory(model)) {
      throw new ParameterException(
          spec.commandLine(), model + " is a folder; name the model's file first, then the input");
    }
    ModelFile saved = ModelFile.read(model);
    List<Risk> risks =
        switch (saved.kind()) {
          case TableQuestion.KIND -> ofTable(saved.model());
          case LinkFailures.KIND -> ofLogs(data -> LinkFailures.risks(saved, data));
          case CongestionQuestion.KIND -> ofLogs(data -> noted(JobRisks.of(saved, data)));
          default ->
              throw new WeftException(
                  "%s is a model of %s, which needs a newer Weft".formatted(model, saved.kind()));
        };
    output.print(FIELDS, risks);
  }

  private List<Risk> ofTable(Model trained) {
    if (paths.size() > 1) {
      throw new ParameterException(spec.commandLine(), "a model of a table takes one table");
    }
    Dates dates = logs.hints().dates();
    List<String> warnings = new ArrayList<>();
    List<Risk> risks = TableRisks.of(trained, paths.get(0), id, dates, warnings::add);
    input.report(warnings);
    return risks;
  }

  private List<Risk> noted(JobRisks answers) {
    answers.notes().forEach(note -> Remarks.tell(spec.commandLine().getErr(), note));
    return answers.risks();
  }

  private List<Risk> ofLogs(Function<Dataset, List<Risk>> ask) {
    if (id != null) {
      throw new ParameterException(spec.commandLine(), "--id is for a model of a table");
    }
    try (Dataset data = input.open(paths, logs)) {
      return ask.apply(data);
    }
  }
}
