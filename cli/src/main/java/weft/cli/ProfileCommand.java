package weft.cli;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import weft.cli.output.Format;
import weft.cli.output.TerminalText;
import weft.run.Dataset;
import weft.scaling.ProfileFile;
import weft.scaling.Profiles;
import weft.scaling.Selection.Incomplete;
import weft.units.Human;

@Command(
    name = "profile",
    header = "Write runs as Extra-P's JSON Lines.",
    description = {
      "Example: weft profile job.weft --append study.jsonl",
      "",
      "Writes the time, hits and size of each call, and the wall time, as Extra-P's JSON Lines."
    })
final class ProfileCommand implements Runnable {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "INPUT", arity = "1..*", description = StudyOptions.INPUT)
  private List<Path> paths;

  @Option(
      names = "--append",
      paramLabel = "FILE.jsonl",
      order = 1,
      description = "Add the runs that this file lacks. Several jobs may do so at once.")
  private @Nullable Path file;

  @Mixin private StudyOptions choice;
  @Mixin private InputOptions input;

  @Override
  public void run() {
    Profiles profiles;
    try (Dataset data = Dataset.openHashed(input.find(paths))) {
      input.report(data.warnings());
      profiles =
          file == null
              ? Profiles.of(data, choice.selection(Incomplete.LAST_RESORT))
              : Profiles.forFile(data, choice.selection(Incomplete.LEAVE_OUT), file);
    }
    input.report(profiles.warnings());
    if (file == null) {
      Profiles.Text text = profiles.text();
      input.report(text.warnings());
      Format.printLines(text.lines(), spec.commandLine().getOut());
    } else {
      ProfileFile.Appended result = new ProfileFile(file).append(profiles, input::report);
      spec.commandLine()
          .getErr()
          .printf(
              "weft: added %s to %s%s%n",
              Human.count(result.added(), "run"),
              TerminalText.plain(file.toString()),
              result.present() == 0
                  ? ""
                  : ", which already held " + result.present() + " of these");
    }
  }
}
