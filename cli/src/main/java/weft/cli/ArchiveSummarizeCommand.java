package weft.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import weft.archive.Summary;

@Command(
    name = "summarize",
    header = "Roll an archive up into a run.",
    description = {
      "Example: weft archive summarize site.archive -o site.weft",
      "",
      "Sums errors by link and day, and traffic and I/O by application, and keeps the jobs and the"
          + " fabric. 'weft report' and 'weft predict' take the result. Needs no Spark."
    })
final class ArchiveSummarizeCommand implements Runnable {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "ARCHIVE", description = "What 'weft archive import' made.")
  private Path archive;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "RUN",
      order = 1,
      description = "The folder of the run. Default: site-summary.weft, beside site.archive.")
  private @Nullable Path output;

  @Option(names = "--force", order = 2, description = "Replace the run if it exists.")
  private boolean force;

  @Override
  public void run() {
    Path run = output == null ? besideArchive() : output;
    var err = spec.commandLine().getErr();
    Summary.write(archive, run, force, all -> all.forEach(line -> Remarks.warn(err, line)));
    Remarks.tell(err, "summarized " + archive + " into " + run);
  }

  private Path besideArchive() {
    Path folder = archive.toAbsolutePath().normalize();
    String name = String.valueOf(folder.getFileName()).replaceFirst("\\.(archive|weft)$", "");
    return (archive.endsWith(folder.getFileName()) ? archive : folder)
        .resolveSibling(name + "-summary.weft");
  }
}
