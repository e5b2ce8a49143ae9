package weft.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import weft.WeftException;
import weft.run.Dataset;
import weft.run.Inputs;
import weft.simulate.ScenarioFile;
import weft.source.Detail;
import weft.source.LogHints;
import weft.table.RowSink;

/** The options of every command that reads runs or raw files. */
final class InputOptions {
  /** For the description of a command's INPUT parameter. */
  static final String INPUT = "A run, a folder of runs, or raw files; - is standard input.";

  @Spec private CommandSpec spec;

  @Option(
      names = "--as",
      paramLabel = "FORMAT",
      order = 90,
      description = "Read raw files as this format, whatever they look like.")
  private @Nullable String format;

  @Option(names = "--strict", order = 91, description = "Fail if the input has any warning.")
  private boolean strict;

  @Nullable String format() {
    return format;
  }

  Inputs find(List<Path> paths) {
    return find(paths, LogHints.NONE);
  }

  Inputs find(List<Path> paths, LogHints hints) {
    return Inputs.find(paths, format, hints);
  }

  /** For a command that reads the runs among them as they are. */
  Inputs findToRead(List<Path> paths, LogHints hints) {
    Inputs inputs = find(paths, hints);
    if (hints.apps() != null && !inputs.runs().isEmpty()) {
      report(List.of("--apps does not change a run's jobs; give it to 'weft import'"));
    }
    return inputs;
  }

  /** Opens the inputs and reports their warnings. */
  Dataset open(List<Path> paths) {
    return open(paths, Detail.ALL);
  }

  Dataset open(List<Path> paths, Detail detail) {
    return open(find(paths).limitedTo(detail));
  }

  Dataset open(List<Path> paths, LogOptions logs) {
    return open(findToRead(paths, logs.hints()));
  }

  Dataset open(List<Path> paths, LogOptions logs, Detail detail) {
    return open(findToRead(paths, logs.hints()).limitedTo(detail));
  }

  private Dataset open(Inputs inputs) {
    Dataset data = Dataset.open(inputs);
    try {
      report(data.warnings());
    } catch (WeftException e) {
      data.close();
      throw e;
    }
    return data;
  }

  /** Reads a scenario and reports its warnings. */
  ScenarioFile scenario(Path path) {
    if (Files.isDirectory(path)) {
      throw new WeftException(
          path
              + " is a folder, and no scenario file; to simulate a recorded run, use 'weft replay'");
    }
    ScenarioFile file = ScenarioFile.read(path);
    report(file.warnings());
    return file;
  }

  /** Prints warnings; with {@code --strict}, fails if any is more than a note. */
  void report(List<String> warnings) {
    for (String warning : warnings) {
      if (strict && !warning.startsWith(RowSink.NOTE)) {
        throw new WeftException(warning + " (an error because of --strict)");
      }
    }
    warnings.forEach(warning -> Remarks.warn(spec.commandLine().getErr(), warning));
  }
}
