package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.cli.Commands.HOME;
import static weft.cli.Monitored.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real Prometheus scrapes a real job, whose adapter and Lustre mount are emulated. */
class PrometheusTest {
  private static final Path EXAMPLE = HOME.resolve("examples/monitoring");
  private static final String SENT = "hni_sts_tx_ok_octets";
  private static final ObjectMapper JSON = new ObjectMapper();

  @TempDir Path folder;
  private final List<Process> started = new ArrayList<>();
  private int port;

  @AfterEach
  void stopWhatWasStarted() {
    for (Process process : started) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly().onExit().join();
    }
  }

  @Test
  void scrapesAJobFromBeforeItsStartToItsFinalTotals() throws IOException {
    CounterTree tree = new CounterTree(folder);
    for (String counter : List.of(SENT, "hni_tx_paused_1", "pct_retry_srb_requests")) {
      tree.putCxi(counter, 7000, "10.0");
    }
    tree.put("proc/fs/lustre/llite/scratch-ffff0000/stats", "write_bytes 1 samples [bytes] 9 9 9");
    Path run = folder.resolve("job.weft");
    try (Monitored monitor = new Monitored(run)) {
      startPrometheus(monitor.port);
      Process job =
          start(
              "job.log",
              List.of(Recorded.EXEC, "-o", run.resolve("raw"), "--counter-root", tree.root),
              Mpi.OPEN_MPI.launch(2),
              Mpi.OPEN_MPI.build("gated.c"));

      awaitValue("sum(weft_calls_in_progress{run='job', call='MPI_Barrier'})", 1);
      Files.createFile(folder.resolve("gate1"));
      tree.replace("sys/class/cxi/cxi0/device/telemetry/" + SENT, "3007000@12.0");
      awaitValue("sum(weft_calls_total{call='MPI_File_write_at'})", 100);
      awaitValue("weft_adapter_bytes_total{device='cxi0', direction='transmit'}", 3_000_000);
      awaitValue("weft_adapter_bytes_per_second{device='cxi0', direction='transmit'}", 1_500_000);
      awaitValue("sum(weft_running_processes{role='rank'})", 2);
      for (String query : dashboardQueries()) {
        await(query, () -> !query(query).isEmpty());
      }
      Path metrics = Files.writeString(folder.resolve("metrics"), monitor.text());
      Commands.run(folder, "sh", "-c", "\"$0\" check metrics <\"$1\"", program("promtool"), metrics)
          .succeeded();

      Files.createFile(folder.resolve("gate2"));
      assertThat(job.onExit().join().exitValue()).isZero();
      awaitValue("weft_run_running", 0);
      awaitValue("sum(weft_calls_total{call='MPI_Send'})", 200);
      awaitValue("sum(weft_call_bytes_total{call='MPI_Irecv'})", 200 * 1000);
      awaitValue("sum(weft_call_bytes_total{call='MPI_File_write_at'})", 200 * 4096);
      awaitValue("sum(resets(weft_call_seconds_total[1h]))", 0);
    }
  }

  /** Where scripts/setup has unpacked it, or else on the PATH. */
  private static String program(String name) {
    Path unpacked = Commands.HOME.resolve(".build/prometheus/usr/bin").resolve(name);
    return Files.isExecutable(unpacked) ? unpacked.toString() : name;
  }

  private void startPrometheus(int target) throws IOException {
    Commands.run(EXAMPLE, program("promtool"), "check", "config", "prometheus.yml").succeeded();
    String shipped = Files.readString(EXAMPLE.resolve("prometheus.yml"));
    assertThat(Commands.weft("monitor", "--help").out()).contains("127.0.0.1:9733");
    assertThat(shipped).contains("127.0.0.1:9733");
    Files.writeString(
        folder.resolve("prometheus.yml"),
        shipped.replace(":9733", ":" + target).replace("interval: 10s", "interval: 500ms"));
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Process prometheus =
        start(
            "prometheus.log",
            program("prometheus"),
            "--config.file=prometheus.yml",
            // It then asks for the protobuf format, while the other tests read the text.
            "--enable-feature=native-histograms",
            "--storage.tsdb.path=data",
            "--web.listen-address=127.0.0.1:" + port);
    await("Prometheus", () -> !prometheus.isAlive() || log().contains("Server is ready"));
    assertThat(log()).contains("Server is ready");
  }

  /** With the variables as Grafana fills them in for "All". */
  private static List<String> dashboardQueries() throws IOException {
    JsonNode dashboard = JSON.readTree(EXAMPLE.resolve("dashboard.json").toFile());
    List<String> queries = new ArrayList<>(dashboard.findValuesAsText("expr"));
    assertThat(queries).hasSize(dashboard.get("panels").size());
    dashboard.findValuesAsText("query").stream()
        .filter(query -> query.startsWith("label_values"))
        .forEach(q -> queries.add(q.replaceFirst("label_values\\((.*), (\\w+)\\)", "$1")));
    return queries.stream()
        .map(query -> query.replaceAll("\\$(run|host)", ".*").replace("$__rate_interval", "1m"))
        .toList();
  }

  private void awaitValue(String query, double value) {
    await(query + " = " + value, () -> query(query).at("/0/value/1").asDouble(-1) == value);
  }

  private JsonNode query(String query) {
    String path = "/api/v1/query?query=" + URLEncoder.encode(query, StandardCharsets.UTF_8);
    try {
      return JSON.readTree(Monitored.get(port, path)).at("/data/result");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private String log() {
    try {
      return Files.readString(folder.resolve("prometheus.log"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Process start(String log, Object... command) throws IOException {
    Process process =
        Commands.builder(folder, command)
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve(log).toFile())
            .start();
    started.add(process);
    return process;
  }
}
