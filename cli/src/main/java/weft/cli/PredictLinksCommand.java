package weft.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weft.predict.LinkFailures;
import weft.predict.Question;
import weft.run.Dataset;
import weft.table.EventType;

@Command(
    name = "links",
    header = "Learn which links will fail the next day.",
    description = {
      "Example: weft predict links opensm.log -o links.model",
      "",
      "A link is a port where events name one, and else a node. Its features are its events of the"
          + " last 1, 7 and 30 days. The first 70%% of the rows train, and the later days test."
          + " 'weft predict apply links.model opensm.log' then ranks the links."
    })
final class PredictLinksCommand implements Runnable {
  @Parameters(paramLabel = "INPUT", arity = "1..*", description = InputOptions.INPUT)
  private List<Path> paths;

  @Option(
      names = "--label",
      paramLabel = "TYPE",
      split = ",",
      converter = EventsCommand.Type.class,
      description = "The events that count as failing. Default: link-down,link-error,lane-degrade.")
  private List<EventType> failing = new ArrayList<>();

  @Mixin private TrainingOutput output;
  @Mixin private LogOptions logs;
  @Mixin private InputOptions input;

  @Override
  public void run() {
    Question question;
    try (Dataset data = input.open(paths, logs)) {
      question =
          LinkFailures.question(
              data, failing.isEmpty() ? LinkFailures.FAILURES : Set.copyOf(failing));
    }
    output.study(question);
  }
}
