package weft.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import weft.cli.output.TerminalText;
import weft.hosts.RankSet;
import weft.perfetto.Timeline;
import weft.run.Dataset;
import weft.units.Human;

@Command(
    name = "timeline",
    header = "Write a Perfetto trace of calls, messages and counters.",
    description = {
      "Example: weft timeline job.weft -o job.pftrace",
      "",
      "Each host shows its ranks' calls, arrows for their messages, and its adapters' rates and",
      "signals. Open the file at ui.perfetto.dev."
    })
final class TimelineCommand implements Runnable {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "INPUT", arity = "1..*", description = InputOptions.INPUT)
  private List<Path> inputs;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE.pftrace",
      required = true,
      description = "The trace to write or replace.")
  private Path output;

  @Option(
      names = "--ranks",
      paramLabel = "LIST",
      converter = Ranks.class,
      description = "Only these ranks, and their hosts' counters: 0,4-7.")
  private @Nullable RankSet ranks;

  @Option(names = "--compress", description = "Make the file smaller. Perfetto opens it as it is.")
  private boolean compress;

  @Mixin private RangeOptions range;
  @Mixin private InputOptions input;

  @Override
  public void run() {
    try (Dataset data = input.open(inputs)) {
      PrintWriter err = spec.commandLine().getErr();
      Timeline.Options options = new Timeline.Options(range.range(data), ranks, compress);
      Timeline.Summary summary =
          Timeline.write(data, options, output, warning -> Remarks.warn(err, warning));
      err.printf(
          "weft: wrote %s: %s, %s, %s%n",
          TerminalText.plain(output.toString()),
          Human.count(summary.slices(), "slice"),
          Human.count(summary.arrows(), "arrow"),
          Human.count(summary.counterValues(), "counter value"));
    }
  }

  static final class Ranks implements ITypeConverter<RankSet> {
    @Override
    public RankSet convert(String text) {
      return Converters.parse(RankSet::parse, text);
    }
  }
}
