package weft.source.jobs;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.source.LogHints;
import weft.source.ReadRows;
import weft.table.JobNodeRow;
import weft.table.JobRow;

/** The expected counts are those of cut, sort and uniq. */
@Tag("reference")
@EnabledIfEnvironmentVariable(named = "WEFT_REFERENCE_DATA", matches = ".+")
class RealAccountingTest {
  @Test
  void countsTheJobsAndStatesOfTwoClusters() {
    List<JobRow> jobs = new ArrayList<>();
    long placed = 0;
    for (String cluster : List.of("phillips", "pozidriv")) {
      ReadRows rows = file("jobs/xdmod-" + cluster + ".sacct.gz").read();
      assertThat(rows.warnings).isEmpty();
      jobs.addAll(rows.all(JobRow.class));
      placed += hostCounts(rows).size();
    }

    assertThat(jobs.stream().collect(groupingBy(job -> String.valueOf(job.state()), counting())))
        .isEqualTo(
            Map.of(
                "COMPLETED",
                12_458L,
                "FAILED",
                2724L,
                "CANCELLED",
                711L,
                "PREEMPTED",
                86L,
                "TIMEOUT",
                10L));
    assertThat(placed).isEqualTo(15_989 - 658);
    assertThat(jobs).filteredOn(job -> job.nodes() != null && job.nodes() > 1).hasSize(30);
  }

  @Test
  void expandsEachOfCrabsNodeListsToItsStatedSize() {
    ReadRows rows = file("crab/jobs.csv").read();

    assertThat(hostCounts(rows))
        .hasSize(563)
        .isEqualTo(
            rows.all(JobRow.class).stream()
                .collect(toMap(JobRow::job, job -> Long.valueOf(String.valueOf(job.nodes())))));
    assertThat(file("crab/measurements.csv").format()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "slurm2sql-steps.sacct, 2",
    "xdmod-accounting-logs.sacct, 4",
    "xdmod-accounting-logs-with-job-arrays.sacct, 6",
    "xdmod-non-ended-job-state.sacct, 2",
    "xdmod-unknown-job-state.sacct, 2",
    "xdmod-utf8-multibyte-chars.sacct, 1",
    "xdmod-pbs-torque.log, 9",
    "ncar-casper-pbspro.log, 4",
    "cqgym-4360-nodes-2018.swf.gz, 3000"
  })
  void readsEveryJob(String name, int jobs) {
    ReadRows rows = file("jobs/" + name).read();

    assertThat(rows.all(JobRow.class)).hasSize(jobs);
    assertThat(rows.warnings).isEmpty();
  }

  private static Map<String, Long> hostCounts(ReadRows rows) {
    return rows.all(JobNodeRow.class).stream().collect(groupingBy(JobNodeRow::job, counting()));
  }

  private static JobFile file(String name) {
    return new JobFile(
        Path.of(System.getenv("WEFT_REFERENCE_DATA"), "errors", name), LogHints.NONE);
  }
}
