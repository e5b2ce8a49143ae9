package weft.cli;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.Unmatched;
import weft.OutputFile;
import weft.WeftException;
import weft.cli.output.PlainText;
import weft.cli.output.TerminalText;
import weft.extrap.Experiment;
import weft.extrap.ExperimentBuilder;
import weft.extrap.Listing;
import weft.fit.Measure;
import weft.source.InputFile;
import weft.source.cube.CubeSummary;
import weft.source.cube.CubeSummary.Scaling;
import weft.source.extrap.ExtrapFormat;

@Command(
    name = "extrap",
    header = "Stand in for Extra-P's command line.",
    customSynopsis = "weft extrap (--json | --text | --talpas | --cube | ...) [OPTIONS] PATH",
    description = {
      "Example: weft extrap --json profiles.jsonl --print functions",
      "",
      "Stands in for Extra-P's command line in scripts: its inputs, its basic modeler and its lines"
          + " of output. 'weft model' finds better models, and gives intervals."
    })
final class ExtrapCommand implements Runnable {
  private static final String INPUT_FLAGS =
      "--json, --text, --talpas, --cube, --experiment and --extra-p-3";

  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "PATH",
      hideParamSyntax = true,
      description = "The file or, with --cube, the folder.")
  private List<Path> paths = new ArrayList<>();

  @Option(names = "--json", description = "PATH is JSON or JSON Lines.")
  private boolean json;

  @Option(names = "--text", description = "PATH is in the text format.")
  private boolean text;

  @Option(names = "--talpas", description = "PATH is in the Talpas format.")
  private boolean talpas;

  @Option(names = "--cube", description = "PATH has folders such as app.p64.r1, with CUBE files.")
  private boolean cube;

  @Option(names = "--experiment", description = "PATH is an .extra-p file, to be modelled anew.")
  private boolean experiment;

  @Option(names = "--extra-p-3", description = "PATH is an experiment of Extra-P 3, likewise.")
  private boolean legacy;

  @Option(
      names = "--scaling",
      paramLabel = "KIND",
      description =
          "Of a CUBE file's locations, take all (weak, the default), those that are not zero"
              + " (weak_threaded), or the sum (strong).")
  private Scaling scaling = Scaling.WEAK;

  @Option(
      names = "--measure",
      paramLabel = "MEASURE",
      description = "Model the mean (the default), median, minimum or maximum of each point.")
  private @Nullable Measure measure;

  @Option(names = "--median", description = "The same as --measure median.")
  private boolean median;

  @Option(
      names = "--print",
      paramLabel = "WHAT",
      description =
          "all (the default) or functions, each also with -python or -latex; callpaths, metrics or"
              + " parameters; or a template such as '{callpath}: {model} {rss:.2e}'.")
  private String print = "all";

  @Option(names = "--out", paramLabel = "FILE", description = "Also write the output to FILE.")
  private @Nullable Path out;

  @Unmatched private List<String> others = new ArrayList<>();

  @Override
  public void run() {
    checkUsage();
    Listing listing = listing();
    Experiment modelled = read(paths.get(0)).model(measure());
    modelled.warnings().forEach(warning -> Remarks.warn(spec.commandLine().getErr(), warning));
    StringBuilder lines = new StringBuilder();
    listing.write(modelled, line -> lines.append(line).append('\n'));
    if (out != null) {
      save(lines.toString(), out);
    }
    PlainText.print(lines + "\n", spec.commandLine().getOut());
  }

  private void checkUsage() {
    List<String> flags = others.stream().map(word -> word.split("=", 2)[0]).toList();
    if (!flags.isEmpty()) {
      throw usage("weft extrap does not support " + String.join(", ", flags));
    }
    if (Stream.of(json, text, talpas, cube, experiment, legacy).filter(on -> on).count() != 1) {
      throw usage("give one of " + INPUT_FLAGS);
    }
    if (paths.size() != 1) {
      throw usage("give one PATH");
    }
    if (median && measure != null) {
      throw usage("give --median or --measure, not both");
    }
  }

  private Listing listing() {
    try {
      return Listing.parse(print);
    } catch (IllegalArgumentException e) {
      throw usage("--print: " + e.getMessage());
    }
  }

  private Measure measure() {
    return measure != null ? measure : median ? Measure.MEDIAN : Measure.MEAN;
  }

  private ExperimentBuilder read(Path path) {
    ExperimentBuilder builder = new ExperimentBuilder(path.toString(), TerminalText::plain);
    if (cube) {
      CubeSummary.read(path, scaling, builder);
      return builder;
    }
    if (Files.exists(path) && !Files.isRegularFile(path)) {
      throw new WeftException(path + " is not a file; only --cube takes a folder");
    }
    if (scaling != Scaling.WEAK) {
      builder.warn("--scaling has no effect without --cube");
    }
    ExtrapFormat.read(new InputFile(path), builder);
    return builder;
  }

  /** Scripts name the file as they like, so anything but the input may be replaced. */
  private void save(String lines, Path file) {
    try {
      if (Files.exists(file) && Files.isSameFile(file, paths.get(0))) {
        throw new WeftException("will not replace the input " + file + "; choose another --out");
      }
    } catch (IOException e) {
      throw WeftException.cannot("write", file, e);
    }
    OutputFile.write(
        file,
        List.of(""),
        stream -> {
          stream.write(lines.getBytes(StandardCharsets.UTF_8));
          return file;
        });
  }

  private ParameterException usage(String message) {
    return new ParameterException(spec.commandLine(), message);
  }
}
