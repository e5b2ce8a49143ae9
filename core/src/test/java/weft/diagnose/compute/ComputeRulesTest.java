package weft.diagnose.compute;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.diagnose.time.Program.MS;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.diagnose.rule.Rule;
import weft.diagnose.rule.Subject;
import weft.diagnose.time.Job;
import weft.diagnose.time.Program;
import weft.run.Dataset;
import weft.run.TestRuns;

/** Each job has ten steps, and a wait is the slowest rank's compute less the mean. */
class ComputeRulesTest {
  private static final List<Rule> RULES =
      List.of(
          new CpuContention(),
          new CpuPressure(),
          new SlowHost(),
          new SlowerThanBaseline(),
          new LoadImbalance());

  @TempDir Path folder;
  private int runs;

  @Test
  void evenWorkHasNoFinding() {
    assertThat(found(steps("a a b b", 100, 102, 99, 101).queued(9, 5, 12, 7))).isEmpty();
  }

  @Test
  void namesAllHeavyRanksThoughOnlyOneIsLast() {
    assertThat(found(steps("a a b b", 100, 160, 100, 156)))
        .containsExactly("load-imbalance [1, 3] 310 high");
  }

  @Test
  void namesRanksThatAreLateInTurns() {
    Program job = Program.onOneHost(3);
    for (int step = 0; step < 5; step++) {
      job.compute(160, 100, 100).barrier().compute(100, 100, 160).barrier();
    }
    assertThat(found(job)).containsExactly("load-imbalance [0, 2] 400 medium");
  }

  @Test
  void allRanksOfOneHostMakeASlowHost() {
    assertThat(found(steps("a a b b c c", 100, 100, 130, 130, 100, 100)))
        .containsExactly("slow-host [2, 3] 200 medium");
  }

  @Test
  void aRankAloneOnItsHostLeavesDoubt() {
    assertThat(found(steps("a b c", 100, 130, 100))).containsExactly("load-imbalance [1] 200 low");
  }

  @Test
  void aBaselineTellsASlowHostFromWorkThatMoved() {
    Program before = steps("a b c", 100, 100, 100);
    assertThat(found(steps("a b c", 100, 130, 100), before))
        .containsExactly("slow-host [1] 200 high");
    assertThat(found(steps("a b c", 90, 120, 90), before))
        .containsExactly("load-imbalance [1] 200 high");
  }

  @Test
  void aJobThatIsSlowerEverywhereHasASlowHost() {
    assertThat(found(steps("a a", 140, 140), steps("b b", 100, 100)))
        .containsExactly("slow-host [0, 1] 400 low");
  }

  @Test
  void aQueuedRankIsContentionAndNotImbalance() {
    assertThat(found(steps("a a a a", 100, 100, 140, 100).queued(0, 0, 400, 0)))
        .containsExactly("cpu-contention [2] 300 high");
  }

  @Test
  void ranksThatAreAllQueuedLoseThatTimeThoughNoneWaits() {
    assertThat(found(steps("a a", 199, 199).queued(1000, 1000)))
        .containsExactly("cpu-contention [0, 1] 1000 high");
  }

  @Test
  void ranksThatShareACoreWhileTheyPollLoseNothingByIt() {
    assertThat(found(steps("a a a", 99, 0, 0).queued(0, 500, 500)))
        .containsExactly("load-imbalance [0] 660 high");
  }

  @Test
  void pressureAloneGivesContentionWithDoubt() {
    assertThat(found(steps("a b", 100, 160).counter("b", "cpu", "pressure_some", 1_200_000)))
        .containsExactly("cpu-contention [1] 300 low");
  }

  private static Program steps(String hosts, long... computeMs) {
    Program job = new Program(hosts.split(" "));
    for (int step = 0; step < 10; step++) {
      job.compute(computeMs).barrier();
    }
    return job;
  }

  private List<String> found(Program job) {
    try (Dataset data = open(job)) {
      return found(new Subject(data, Job.all(data).get(0), null));
    }
  }

  private List<String> found(Program job, Program baseline) {
    try (Dataset data = open(job);
        Dataset before = open(baseline)) {
      Subject earlier = new Subject(before, Job.all(before).get(0), null);
      return found(new Subject(data, Job.all(data).get(0), earlier));
    }
  }

  private static List<String> found(Subject subject) {
    RULES.forEach(subject::apply);
    return subject.findings().stream()
        .map(
            one ->
                "%s %s %d %s"
                    .formatted(
                        one.cause().label(),
                        one.ranks(),
                        Math.round(one.lostNs() / MS),
                        one.confidence().label()))
        .toList();
  }

  private Dataset open(Program job) {
    return TestRuns.open(folder.resolve(String.valueOf(runs++)), job.rows(true));
  }
}
