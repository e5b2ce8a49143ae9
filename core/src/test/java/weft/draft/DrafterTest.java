package weft.draft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.hosts.HostList;
import weft.run.Dataset;
import weft.run.TestRuns;
import weft.scenario.Job;
import weft.scenario.Outcome;
import weft.scenario.Pattern;
import weft.scenario.Placement;
import weft.scenario.Scenario;
import weft.scenario.Trial;
import weft.simulate.ScenarioFile;
import weft.table.JobIoRow;
import weft.table.JobNodeRow;
import weft.table.JobRow;
import weft.table.Row;

class DrafterTest {
  private static final long SECOND_NS = 1_000_000_000;
  private static final long MIB = 1 << 20;

  private final List<Row> rows = new ArrayList<>();

  @TempDir Path folder;

  @Test
  void takesTheJobsOfTheMomentOnTheirHosts() {
    addJob("1", "ended", 0, 100, "node[00-03]");
    addJob("2", "small", 100, 200, "NODE04.site,node05,gpu1");
    addJob("3", "large", 50, 101, "node[05-07]");
    addJob("4", "later", 101, 200, "node[08-09]");
    addJob("5", "serial", 0, 200, "node10");
    addJob("6", "elsewhere", 0, 200, "gpu[2-3]");
    rows.add(new JobRow("7", "ada", null, null, 0L, null, "RUNNING", 2));

    Draft draft = draft(100, 9);

    assertThat(read(draft).jobs())
        .extracting(Job::name, Job::pattern, Job::placement)
        .containsExactly(
            tuple("large-3", Pattern.PAIRS, hosts("node[05-07]")),
            tuple("large-3-write", Pattern.WRITE, hosts("node[05-07]")),
            tuple("job-7", Pattern.PAIRS, hosts("node[00-01]")),
            tuple("small-2", Pattern.PAIRS, hosts("node[04-05]")));
    assertThat(draft.toml()).contains("lacks them: gpu1", "it shares 1 host", "# assumed");
    assertThat(draft.warnings())
        .containsExactly(
            "left out 1 job with one host on the fabric and no I/O to speak of (5)",
            "left out 1 job with no host on the fabric (6)",
            "the fabric lacks 3 hosts of the jobs, such as gpu1",
            "free hosts stand in for 1 job with no host list");
  }

  @Test
  void aSimulationOfTheDraftWritesAtTheMeasuredRate() {
    addJob("1", "solver", 0, 200, "node[00-01]");
    addJob("2", "dump", 0, 200, "node08");
    // Across the moment, 1,000 MiB/s to one target, and 500 to another that forgot the job.
    addWrites("2", "OST0", 90, 7);
    addWrites("2", "OST0", 110, 20_007);
    addWrites("2", "OST0", 130, 20_007);
    addWrites("2", "OST1", 90, 50_000);
    addWrites("2", "OST1", 110, 10_000);
    addWrites("2", "OST2", 10, 90_000);

    List<Outcome> outcomes = Trial.run(read(draft(100, 9)), job -> true);

    assertThat(outcomes)
        .extracting(o -> o.job().name())
        .containsExactly("solver-1", "dump-2-write");
    assertThat(outcomes.get(1).job().sizeBytes()).isEqualTo(MIB);
    assertThat(outcomes.get(1).bytesPerSecond()).isCloseTo(1500.0 * MIB, withinPercentage(15));
  }

  @Test
  void aLoneReadingCountsFromTheJobsStart() {
    addJob("1", "dump", 50, 400, "node[00-01]");
    addWrites("1", "OST0", 250, 20_000);

    // 100 MiB/s from two hosts is a request every 20 ms, of which 84 us are its transfer.
    assertThat(read(draft(100, 9)).jobs().get(1).intervalNs()).isEqualTo(19_916_000);
  }

  @Test
  void addsUpTheIdsThatLustreHasForOneJob() {
    addJob("1.pbs", "dump", 50, 400, "node[00-01]");
    addWrites("1:500:node00", "OST0", 250, 10_000);
    addWrites("1:500:node01", "OST0", 250, 10_000);

    assertThat(read(draft(100, 9)).jobs().get(1).intervalNs()).isEqualTo(19_916_000);
  }

  @Test
  void namesStayText() {
    String name = "a\"\\n\n[[jobs]] #\u007f é\uD83D\uDE00%s";
    addJob("1", name, 0, 200, "node[00-02]");
    addJob("2\nseed = x", "serial", 0, 200, "node05");
    addJob("3", "x".repeat(300), 0, 200, "node[06-07]");

    assertThat(read(draft(100, 9)).jobs())
        .extracting(Job::name)
        .containsExactly(name + "-1", name + "-1-write", "x".repeat(48) + "-3");
  }

  @Test
  void keepsTheLargest() {
    addJob("1", "small", 0, 200, "node[00-01]");
    addJob("2", "large", 0, 200, "node[02-09]");

    assertThat(read(draft(100, 1)).jobs()).allMatch(job -> job.name().startsWith("large"));
  }

  @Test
  void aMomentWithNoJobNamesTheNearest() {
    addJob("1", "early", 0, 10, "node[00-01]");
    addJob("2", "near", 120, 180, "node[00-01]");

    assertThatThrownBy(() -> draft(100, 9))
        .hasMessageContaining("nearest ran from 1970-01-01T00:02:00Z until 1970-01-01T00:03:00Z");
  }

  private Draft draft(long atS, int mostJobs) {
    try (Dataset data = TestRuns.open(folder, rows)) {
      SiteFabric fabric = SiteFabric.named(List.of("fat-tree:radix=8,levels=2"));
      return Drafter.draft(data, fabric, atS * SECOND_NS, List.of("node30", "node31"), mostJobs);
    }
  }

  private Scenario read(Draft draft) {
    draft.write(folder.resolve("draft.toml"));
    return ScenarioFile.read(folder.resolve("draft.toml")).scenario();
  }

  private void addJob(String id, String app, long startS, long endS, String hosts) {
    rows.add(
        new JobRow(id, "ada", app, null, startS * SECOND_NS, endS * SECOND_NS, "COMPLETED", null));
    HostList.expand(hosts).forEach(host -> rows.add(new JobNodeRow(id, host)));
  }

  private void addWrites(String job, String target, long timeS, long requests) {
    rows.add(new JobIoRow(job, target, timeS * SECOND_NS, 0, 0, requests, requests * MIB, 0));
  }

  private static Placement hosts(String list) {
    return new Placement.Hosts(HostList.expand(list));
  }
}
