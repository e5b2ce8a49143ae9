package weft.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs commands for tests. Arguments are turned into text, and lists among them are spliced in. */
final class Commands {
  /** The checkout. */
  static final Path HOME = Path.of(System.getProperty("weft.home"));

  private static final int TIMEOUT_S = 180;
  private static final Map<String, String> OPEN_MPI_ON_A_SMALL_MACHINE =
      Map.of(
          "OMPI_ALLOW_RUN_AS_ROOT", "1",
          "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1",
          "OMPI_MCA_rmaps_base_oversubscribe", "1",
          "OMPI_MCA_btl", "self,vader",
          "OMPI_MCA_oob_tcp_if_include", "lo");

  private Commands() {}

  /** Runs Weft inside this JVM, which is quick. */
  static Outcome weft(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Main.run(
            new PrintWriter(out), new PrintWriter(err), words(arguments).toArray(String[]::new));
    return new Outcome(status, out.toString(), err.toString());
  }

  /** Runs a program in {@code folder} and waits for it. */
  static Outcome run(Path folder, Object... command) {
    try {
      Path out = Files.createTempFile("weft-test", ".out");
      Path err = Files.createTempFile("weft-test", ".err");
      try {
        Process process =
            builder(folder, command)
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        process.getOutputStream().close();
        if (!process.waitFor(TIMEOUT_S, TimeUnit.SECONDS)) {
          process.descendants().forEach(ProcessHandle::destroyForcibly);
          process.destroyForcibly();
          throw new AssertionError("timed out: " + words(command) + "\n" + Files.readString(err));
        }
        return new Outcome(process.exitValue(), Files.readString(out), Files.readString(err));
      } finally {
        Files.delete(out);
        Files.delete(err);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  static ProcessBuilder builder(Path folder, Object... command) {
    ProcessBuilder builder = new ProcessBuilder(words(command)).directory(folder.toFile());
    builder.environment().putAll(OPEN_MPI_ON_A_SMALL_MACHINE);
    // Commands this short end before the optimising compiler pays for itself.
    builder.environment().put("WEFT_JAVA_OPTS", "-XX:TieredStopAtLevel=1");
    return builder;
  }

  private static List<String> words(Object... arguments) {
    return Stream.of(arguments)
        .flatMap(word -> word instanceof Collection<?> list ? list.stream() : Stream.of(word))
        .map(String::valueOf)
        .toList();
  }
}
