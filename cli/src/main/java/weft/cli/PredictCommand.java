package weft.cli;

import picocli.CommandLine.Command;

@Command(
    name = "predict",
    header = "Learn which jobs will meet congestion, which links will fail, or any table's label.",
    description = {
      "Example: weft predict links opensm.log -o links.model",
      "",
      "A model is scored on rows that it has not seen, beside the majority class and a lookup of"
          + " history. 'weft predict apply' asks a saved one about new rows, links or queued jobs."
    },
    subcommands = {
      PredictCongestionCommand.class,
      PredictLinksCommand.class,
      PredictTrainCommand.class,
      PredictApplyCommand.class
    })
final class PredictCommand {}
