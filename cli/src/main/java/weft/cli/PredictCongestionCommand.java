package weft.cli;

import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import weft.predict.Question;
import weft.predict.congestion.CongestionQuestion;
import weft.predict.congestion.Label;
import weft.run.Dataset;

@Command(
    name = "congestion",
    header = "Learn which jobs will meet congestion or a throttle.",
    description = {
      "Example: weft predict congestion site --label throttle -o throttle.model",
      "",
      "Learns which jobs will meet congestion, only from what is known when a job starts: its"
          + " application, user, size and spread, their history, the running neighbours and recent"
          + " errors. The first 70%% of the jobs train and the rest test. To try it, 'weft simulate"
          + " --campaign -o site' writes a synthetic site."
    })
final class PredictCongestionCommand implements Runnable {
  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "INPUT",
      arity = "1..*",
      description = "Job accounting, event logs and, if there is one, the fabric; or their run.")
  private List<Path> paths;

  @Option(
      names = "--label",
      paramLabel = "congestion|throttle",
      order = 1,
      description = "The type of event to foresee. Default: either of the two.")
  private Label label = Label.EITHER;

  @Mixin private TrainingOutput output;
  @Mixin private LogOptions logs;
  @Mixin private InputOptions input;

  @Override
  public void run() {
    boolean toSave = spec.commandLine().getParseResult().hasMatchedOption("--output");
    Question question;
    try (Dataset data = input.open(paths, logs)) {
      question = CongestionQuestion.of(data, label, toSave);
    }
    output.study(question);
  }
}
