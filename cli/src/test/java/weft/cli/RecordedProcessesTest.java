package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the agent reads about each process from {@code /proc}. */
class RecordedProcessesTest {
  private static final Mpi MPI = Mpi.MPICH;
  private static final String INCREASES =
      """
      SELECT max(value) - min(value)
      FROM counters c JOIN endpoints e ON c.host = e.host AND c.device = 'pid:' || e.pid
      WHERE rank = 0 GROUP BY name ORDER BY name
      """;

  @TempDir Path folder;

  @Test
  void recordsHowLongARankWaitedForACpuAndShowsOnlyTheHostsSum() {
    Recorded job = record("--counters=minimal", MPI.launch(1), MPI.build("crowded.c"));
    String[] byTheClocks = job.job().out().strip().split(" ", -1);
    long ranNs = Long.parseLong(byTheClocks[0]);
    long waitedNs = Long.parseLong(byTheClocks[1]);
    long lifeNs =
        Long.parseLong(job.sql("SELECT max(time_ns) - min(time_ns) FROM counters").get(0));

    List<Long> increases = job.sql(INCREASES).stream().map(Long::valueOf).toList();
    assertThat(increases).hasSize(2);
    assertThat(increases.get(0)).isBetween(ranNs, lifeNs - waitedNs);
    // The clocks also count time that a hypervisor took.
    assertThat(increases.get(1)).isBetween(waitedNs / 2, lifeNs - ranNs);

    List<Map<String, String>> rows = Commands.weft("counters", job.run(), "--format=csv").csv();
    assertThat(rows).noneMatch(row -> row.get("device").startsWith("pid:"));
    assertThat(total(rows, "job_run_wait_ns")).isBetween(increases.get(1) / 1e9, 2 * lifeNs / 1e9);
    assertThat(total(rows, "job_cpu_wait_share")).isBetween(waitedNs / (4.0 * lifeNs), 1.0);
    assertThat(job.warnings()).doesNotContain("CCL");
  }

  @Test
  void aListCanAskForTheSchedulerAlone() throws IOException {
    Path list = Files.writeString(folder.resolve("list"), "run_wait_ns\n");

    Recorded job = record("--counters=" + list, MPI.launch(1), MPI.build("crowded.c"));

    assertThat(job.warnings()).doesNotContain("on no device");
    assertThat(job.sql("SELECT DISTINCT name FROM counters ORDER BY 1"))
        .containsExactly("job_active_ns", "job_run_wait_ns", "run_ns", "run_wait_ns");
  }

  @ParameterizedTest
  @CsvSource({"libnccl.so.2, NCCL", "librccl.so.1.0, RCCL"})
  void warnsOnceOfALibraryWhoseTrafficIsUnseenEvenWithoutCounters(String name, String product)
      throws IOException {
    Path source = Files.writeString(folder.resolve("dummy.c"), "int dummy;\n");
    Commands.run(folder, "cc", "-shared", source, "-o", name).succeeded();

    Recorded job =
        record("--counters=none", MPI.launch(2), MPI.build("crowded.c"), folder.resolve(name));

    assertThat(job.warnings())
        .containsOnlyOnce(name + " was loaded, and the traffic of " + product + " is not recorded");
    assertThat(job.sql("SELECT count(*) FROM counters")).containsExactly("0");
  }

  private Recorded record(Object... optionsAndCommand) {
    return Recorded.job(folder, optionsAndCommand).succeeded();
  }

  private static double total(List<Map<String, String>> rows, String name) {
    return rows.stream()
        .filter(row -> row.get("name").equals(name))
        .mapToDouble(row -> Double.parseDouble(row.get("total")))
        .findFirst()
        .orElseThrow();
  }
}
