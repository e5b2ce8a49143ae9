package weft.cli;

import static weft.cli.Commands.HOME;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A real job that was recorded, and questions about it. Rows come as lines of CSV. */
record Recorded(Outcome job, Path run) {
  static final Path EXEC = HOME.resolve("weft-exec");
  static final Path AGENT = HOME.resolve("native/build/weft-agent");
  static final Path WEFT = HOME.resolve("weft");

  /** Records with {@code weft-exec} and converts here, which spares a JVM for each job. */
  static Recorded job(Path folder, Object... optionsAndCommand) {
    List<Object> words =
        Stream.of(optionsAndCommand)
            .<Object>flatMap(word -> word instanceof List<?> list ? list.stream() : Stream.of(word))
            .toList();
    return converted(folder, Commands.run(folder, EXEC, "-o", "raw", "--counters=none", words));
  }

  /** For a job that has left its files in {@code folder/raw}. */
  static Recorded converted(Path folder, Outcome job) {
    stopAgent(folder);
    Path run = folder.resolve("job.weft");
    Commands.weft("import", folder.resolve("raw"), "-o", run).succeeded();
    return new Recorded(job, run);
  }

  static void stopAgent(Path folder) {
    Commands.run(folder, AGENT, "stop", folder.resolve("raw")).succeeded();
  }

  Recorded succeeded() {
    job.succeeded();
    return this;
  }

  List<String> sql(String query) {
    return rows("sql", run, query);
  }

  List<String> matrix(String... options) {
    return rows("matrix", run, List.of(options));
  }

  /** {@code name,calls,bytes} of the MPI and MPI-IO calls. */
  List<String> mpiTally() {
    return Commands.weft("tally", run, "--format=csv").csv().stream()
        .filter(row -> row.get("api").startsWith("mpi"))
        .map(row -> columns(row, "name", "calls", "bytes"))
        .toList();
  }

  String warnings() {
    return Commands.weft("tally", run).succeeded().err();
  }

  private static String columns(Map<String, String> row, String... names) {
    return Stream.of(names).map(row::get).collect(Collectors.joining(","));
  }

  private static List<String> rows(Object... command) {
    Object[] asCsv = Stream.concat(Stream.of(command), Stream.of("--format=csv")).toArray();
    return Commands.weft(asCsv).succeeded().out().lines().skip(1).toList();
  }
}
