package weft.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import weft.cli.output.Field;
import weft.cli.output.Format;
import weft.cli.output.HeatMap;
import weft.cli.output.Terminal;
import weft.run.Dataset;
import weft.traffic.BinnedMatrix;
import weft.traffic.Pair;
import weft.traffic.Party;
import weft.traffic.Selection;
import weft.traffic.Traffic;
import weft.units.Human;

@Command(
    name = "matrix",
    header = "Show who sent how much to whom.",
    description = {
      "Example: weft matrix job.weft --kind p2p",
      "",
      "Lists who sent how much to whom; on a terminal, as a heat map. A recorded collective counts"
          + " as the messages that it stands for, such as one from the root to each other rank. A"
          + " capture shows what crossed the wire: ranks that share an adapter have no row, and"
          + " senders of unknown rank go by address."
    })
final class MatrixCommand implements Runnable {
  private static final int HEAVIEST_PAIRS = 5;

  /** Titles, labels, legend, the table of pairs and the next prompt. */
  private static final int LINES_BESIDE_THE_MAP = HEAVIEST_PAIRS + 8;

  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "INPUT", arity = "1..*", description = InputOptions.INPUT)
  private List<Path> paths;

  @Option(
      names = "--by",
      paramLabel = "rank|host",
      order = 2,
      description = "What a sender or receiver is. Default: rank.")
  private Selection.By by = Selection.By.RANK;

  @Mixin private TrafficOptions chosen;
  @Mixin private FormatOption output;
  @Mixin private InputOptions input;

  @Override
  public void run() {
    try (Dataset data = input.open(paths, chosen.detailOfSums())) {
      Traffic traffic = new Traffic(data, chosen.selection(data, by));
      chosen.warnIfTotalsAreCut(traffic);
      List<String> jobs = traffic.mixedJobs();
      if (!jobs.isEmpty()) {
        Remarks.warn(
            spec.commandLine().getErr(),
            "ranks of one number are added up over %s (%s); choose one with --job, or use --by host"
                .formatted(Human.count(jobs.size(), "job"), RunFacts.some(jobs)));
      }
      Optional<Terminal> terminal =
          output.format() == Format.TABLE ? Terminal.ofStandardOutput() : Optional.empty();
      if (terminal.isPresent()) {
        draw(traffic, terminal.get());
      } else {
        output.stream(fields(), traffic::forEachPair);
      }
    }
  }

  private void draw(Traffic traffic, Terminal terminal) {
    PrintWriter out = spec.commandLine().getOut();
    Traffic.Summary summary = traffic.summary(HEAVIEST_PAIRS);
    if (summary.pairs() == 0) {
      out.println("No traffic.");
      return;
    }
    HeatMap map = new HeatMap(terminal, traffic.parties());
    BinnedMatrix matrix = traffic.binned(map.maxBins(LINES_BESIDE_THE_MAP));
    int binSize = matrix.bins().get(0).size();
    out.printf(
        "%s in %s%n",
        Human.bytes((double) summary.bytes()), Human.count(summary.messages(), "message"));
    out.printf("From row to column, %s each%n", Human.count(binSize, noun(traffic)));
    map.print(matrix, out);
    out.println();
    if (summary.pairs() > HEAVIEST_PAIRS) {
      out.printf(
          "Heaviest of %s (--format csv lists all):%n", Human.count(summary.pairs(), "pair"));
    }
    output.print(fields(), summary.heaviest());
  }

  private String noun(Traffic traffic) {
    if (by == Selection.By.HOST) {
      return "host";
    }
    return traffic.parties().stream().allMatch(party -> party.rank() != null) ? "rank" : "endpoint";
  }

  private static List<Field<Pair>> fields() {
    return List.of(
        Field.plain("src", pair -> value(pair.src())),
        Field.plain("dst", pair -> value(pair.dst())),
        Field.count("messages", Pair::messages),
        Field.bytes("bytes", Pair::bytes));
  }

  private static @Nullable Object value(Party party) {
    return party.rank() != null ? party.rank() : party.name();
  }
}
