package weft.record;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import weft.WeftException;
import weft.run.RunFolder;

/** Makes a run of the bundled example: by recording it here if that works, else from a copy. */
public final class Demo {
  private static final String EXAMPLE = "examples/slow-rank";

  /** Lets Open MPI 4 and 5 start four ranks on a laptop or in a container. Others ignore these. */
  private static final List<String> SMALL_MACHINE =
      List.of(
          "env",
          "OMPI_ALLOW_RUN_AS_ROOT=1",
          "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1",
          "OMPI_MCA_rmaps_base_oversubscribe=1",
          "PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe");

  private final Path home;
  private final Path programs;
  private final Path folder;

  /**
   * @param home holds {@code examples} and {@code native/include}
   * @param programs holds the recorder
   * @param folder gets the example's program and its run
   */
  public Demo(Path home, Path programs, Path folder) {
    this.home = home;
    this.programs = programs;
    this.folder = folder;
  }

  public Path run() {
    return folder.resolve("halo.weft");
  }

  /** The arguments with which a user would make the same recording. */
  public List<String> asCommand() {
    List<String> words = new ArrayList<>(List.of("record", "--force", "-o", run() + "", "--"));
    words.addAll(launchLine(folder));
    return words;
  }

  /** Writes {@link #run}, and gives the reason if that is the bundled recording. */
  public Optional<String> make() throws InterruptedException {
    try {
      Files.createDirectories(folder);
      Optional<String> obstacle = record();
      if (obstacle.isPresent()) {
        RunFolder.checkWritable(run(), true);
        FileUtils.deleteDirectory(run().toFile());
        FileUtils.copyDirectory(
            home.resolve(EXAMPLE).resolve("recorded.weft").toFile(), run().toFile());
      }
      return obstacle;
    } catch (IOException e) {
      throw WeftException.cannot("write", folder, e);
    }
  }

  private static List<String> launchLine(Path folder) {
    return List.of(
        "mpiexec", "-n", "4", folder.resolve("halo") + "", folder.resolve("checkpoint.dat") + "");
  }

  private Optional<String> record() throws IOException, InterruptedException {
    if (!Executables.exists("mpicc") || !Executables.exists("mpiexec")) {
      return Optional.of("no MPI is installed (mpicc and mpiexec are not on the PATH)");
    }
    String program = folder.toAbsolutePath().resolve("halo").toString();
    String source = home.resolve(EXAMPLE).resolve("halo.c").toString();
    Process compiler =
        new ProcessBuilder(
                "mpicc", "-g", "-I" + home.resolve("native/include"), source, "-o", program, "-ldl")
            .redirectErrorStream(true)
            .start();
    String complaint = new String(compiler.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (compiler.waitFor() != 0) {
      return Optional.of(
          "mpicc failed (" + complaint.lines().findFirst().orElse("no message") + ")");
    }
    List<String> command = new ArrayList<>(SMALL_MACHINE);
    command.addAll(launchLine(folder.toAbsolutePath()));
    Recorder.Result result =
        new Recorder(programs, run(), RecordOptions.DEFAULTS, Recorder.Conversion.ALWAYS, true)
            .record(command, Map.of());
    if (result instanceof Recorder.Result.Failed failed) {
      throw new WeftException(failed.cause());
    }
    return result.exitStatus() == 0
        ? Optional.empty()
        : Optional.of(
            "mpiexec could not run the example here (status " + result.exitStatus() + ")");
  }
}
