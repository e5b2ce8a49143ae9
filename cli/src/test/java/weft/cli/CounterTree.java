package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import weft.run.RunWriter;
import weft.source.HostClocks;
import weft.source.InputFile;
import weft.source.counters.CounterLog;
import weft.table.CounterRow;
import weft.table.Row;
import weft.table.RowSink;

/** An emulated tree of counter files, and the real sampler reading it one step at a time. */
final class CounterTree {
  private static final Path SAMPLER = build();
  private static final String ONLY_WHEN_ASKED = "--period-ms=3600000";

  /** What a counter file holds. */
  record Log(List<CounterRow> readings, List<String> warnings) implements RowSink {
    @Override
    public void add(Row row) {
      readings.add((CounterRow) row);
    }

    @Override
    public void warn(String message) {
      warnings.add(message);
    }

    List<CounterRow> of(String name) {
      return readings.stream().filter(row -> row.name().equals(name)).toList();
    }

    List<Long> values(String name) {
      return of(name).stream().map(CounterRow::value).toList();
    }

    List<String> names() {
      return readings.stream().map(row -> row.device() + " " + row.name()).distinct().toList();
    }
  }

  /** A running sampler, which has taken its first sample. Closing it takes the last. */
  record Sampling(Process process, BufferedReader answers) implements AutoCloseable {
    void sample() throws IOException {
      process.getOutputStream().write('\n');
      process.getOutputStream().flush();
      assertThat(answers.readLine()).isEqualTo("sampled");
    }

    @Override
    public void close() throws IOException {
      process.getOutputStream().close();
      assertThat(process.onExit().join().exitValue()).isZero();
    }
  }

  final Path root;
  final Path file;
  private final Path folder;

  CounterTree(Path folder, Path root) {
    this.folder = folder;
    this.root = root;
    file = folder.resolve("n1.counters");
  }

  CounterTree(Path folder) throws IOException {
    this(folder, Files.createDirectories(folder.resolve("root")));
  }

  /** Writes a file in place. */
  void put(String path, Object content) throws IOException {
    Files.createDirectories(root.resolve(path).getParent());
    Files.writeString(root.resolve(path), content + "\n");
  }

  void replace(String path, Object content) throws IOException {
    Path next = Files.writeString(folder.resolve("next"), content + "\n");
    Files.move(next, root.resolve(path), StandardCopyOption.ATOMIC_MOVE);
  }

  void putCxi(String name, long value, String stamp) throws IOException {
    put("sys/class/cxi/cxi0/device/telemetry/" + name, value + "@" + stamp);
  }

  Sampling start(String... options) throws IOException {
    Process process =
        Commands.builder(
                folder,
                SAMPLER,
                "--host=n1",
                "--root",
                root,
                ONLY_WHEN_ASKED,
                List.of(options),
                file)
            .start();
    Sampling sampling = new Sampling(process, process.inputReader());
    assertThat(sampling.answers().readLine()).isEqualTo("sampled");
    return sampling;
  }

  /** Takes a first and a last sample. */
  Log sample(String... options) throws IOException {
    start(options).close();
    return log();
  }

  Log log() {
    Log log = new Log(new ArrayList<>(), new ArrayList<>());
    CounterLog.read(new InputFile(file), HostClocks.AGREEING, log);
    return log;
  }

  /** Imports what has been sampled. */
  Path run() {
    Path run = folder.resolve("emulated.weft");
    try (RunWriter writer = RunWriter.create(run, List.of(), Map.of(), true)) {
      writer.addSource(
          "counters",
          List.of(),
          "",
          sink -> CounterLog.read(new InputFile(file), HostClocks.AGREEING, sink));
      writer.commit();
    }
    return run;
  }

  /** The rows of {@code weft counters}, by "DEVICE NAME". */
  Map<String, Map<String, String>> summary() {
    Map<String, Map<String, String>> rows = new HashMap<>();
    Commands.weft("counters", run(), "--format=csv")
        .csv()
        .forEach(row -> rows.put(row.get("device") + " " + row.get("name"), row));
    return rows;
  }

  private static Path build() {
    Commands.run(Commands.HOME, Commands.HOME.resolve("scripts/build"), "native").succeeded();
    return Commands.HOME.resolve("native/build/weft-sampler");
  }
}
