package weft.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import weft.archive.ArchiveImport;
import weft.archive.Cluster;
import weft.run.ArchiveManifest;
import weft.units.Human;

@Command(
    name = "import",
    header = "Add raw files to an archive, as tasks on Spark.",
    description = {
      "Example: weft archive import /var/log/fabric /darshan-logs -o site.archive",
      "",
      "Reads only the files that are new or changed, and counts nothing twice. A file that cannot"
          + " be read is listed and skipped. It uses the Spark 4 in SPARK_HOME; a checkout of Weft"
          + " without one fetches its own."
    })
final class ArchiveImportCommand implements Callable<Integer> {
  private static final Pattern MASTER =
      Pattern.compile("local(\\[(\\*|[1-9]\\d{0,3})(,\\d+)?])?|spark://\\S+:\\d+|yarn|k8s://\\S+");

  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "INPUT", arity = "1..*", description = "Raw files, or folders of them.")
  private List<Path> paths;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "ARCHIVE",
      required = true,
      order = 1,
      description = "The folder of the archive, which is made or extended.")
  private Path archive;

  @Option(
      names = "--master",
      paramLabel = "URL",
      order = 2,
      description =
          "Spark's master, such as spark://node1:7077 or local[16]. Its workers must see the same"
              + " paths. Default: this machine, on up to 4 cores.")
  private @Nullable String master;

  @Mixin private LogOptions logs;
  @Mixin private InputOptions input;

  @Override
  public Integer call() {
    if (master != null && !MASTER.matcher(master).matches()) {
      throw new ParameterException(
          spec.commandLine(), "--master takes spark://HOST:PORT, local[CORES], yarn or k8s://URL");
    }
    var request = new ArchiveImport.Request(paths, archive, input.format(), logs.hints());
    PrintWriter err = spec.commandLine().getErr();
    // There is one only where Spark has started this program.
    Optional<Cluster.Connector> spark = ServiceLoader.load(Cluster.Connector.class).findFirst();
    if (spark.isEmpty()) {
      request.check();
      return SparkSubmit.run(
          master, spec.root().commandLine().getParseResult().originalArgs(), err);
    }
    try (Cluster cluster = spark.get().connect(master, line -> Remarks.tell(err, line))) {
      String outcome = outcome(ArchiveImport.run(request, cluster, input::report));
      Remarks.tell(err, outcome);
    }
    return ExitCode.OK;
  }

  private String outcome(ArchiveImport.Outcome outcome) {
    String text =
        outcome.added() == 0
            ? outcome.skipped() > 0
                ? "added nothing to " + archive
                : archive + " holds these files already; nothing added"
            : "imported " + Human.count(outcome.added(), "source") + " into " + archive;
    if (outcome.replaced() > 0) {
      text += ", in the place of " + Human.count(outcome.replaced()) + " whose files have grown";
    }
    if (outcome.skipped() > 0) {
      text +=
          "; skipped %s, listed in %s"
              .formatted(
                  Human.count(outcome.skipped(), "file"),
                  archive.resolve(ArchiveManifest.SKIPPED_FILE));
    }
    return text;
  }
}
