package weft.diagnose;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.diagnose.time.Program.MS;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.diagnose.rule.Finding;
import weft.diagnose.time.Program;
import weft.run.Dataset;
import weft.run.RunWriter;
import weft.table.CounterRow;
import weft.table.EndpointRow;
import weft.table.EventRow;
import weft.table.FlowRow;
import weft.table.Row;

/** What is evidence on a job, and what only lies among the same inputs. The runs are synthetic. */
class SeveralInputsTest {
  private static final Map<String, String> REAL = Map.of();
  private static final Map<String, String> SIMULATED = Map.of("data", "synthetic");

  @TempDir Path folder;

  @Test
  void aSimulatedRunSharesNothingWithAnother() {
    List<Row> faulty = job().counter("a", "eth0", "rx_errors", 50).rows(true);
    faulty.add(errors("b"));
    List<Row> writer =
        List.of(new EndpointRow(0, "io", 0, "a", null, 8, "x", 0L, 90 * MS, true, null));

    List<List<String>> hosts =
        diagnose(
            one -> one.findings().stream().flatMap(found -> found.hosts().stream()).toList(),
            run("1", SIMULATED, List.of(job().rows(true))),
            run("2", SIMULATED, List.of(faulty)),
            run("3", SIMULATED, List.of(writer)));

    assertThat(hosts).containsExactly(List.of(), List.of("a", "b"), List.of());
  }

  @Test
  void countersOfAnotherTimeAreNoEvidence() {
    List<Row> later = new ArrayList<>();
    for (String name :
        List.of(
            "lpe_net_match_overflow_0", "lpe_net_match_priority_0", "lpe_net_match_request_0")) {
      later.add(new CounterRow("a", "cxi0", name, 5000 * MS, 0));
      later.add(new CounterRow("a", "cxi0", name, 6000 * MS, name.contains("overflow") ? 990 : 10));
    }

    assertThat(
            diagnose(
                one -> String.join(" ", one.subject().notes()),
                run("job", REAL, List.of(job().rows(false))),
                run("later", REAL, List.of(later))))
        .singleElement()
        .asString()
        .doesNotContain("before their receive");
  }

  @Test
  void aLogLineThatTwoRunsHoldCountsOnce() {
    List<Row> rows = job().rows(true);
    rows.add(errors("b"));

    List<Finding> findings =
        diagnose(
                Diagnosis::findings,
                run("job", REAL, List.of(rows)),
                run("site", REAL, List.of(List.of(errors("b")))))
            .get(0);

    assertThat(findings.get(0).evidence()).contains("40 link errors");
  }

  @Test
  void eachCaptureOfTheJobsTimeIsJudgedAlone() {
    List<List<Row>> sources =
        List.of(
            job().rows(true),
            List.of(flow(0, 1000, 250, 0)),
            List.of(flow(0, 1_000_000, 0, 0)),
            List.of(flow(5000 * MS, 1_000_000, 0, 500_000)));

    assertThat(diagnose(one -> one.subject().gaps(), run("all", REAL, sources)).get(0))
        .singleElement()
        .asString()
        .startsWith("25.0% of one capture's packets were marked");
  }

  @Test
  void sourcesWhoseJobsHaveOneNameStayApart() {
    List<Row> slower = new Program("a", "b").compute(100, 300).barrier().rows(true);

    assertThat(
            diagnose(
                one -> one.subject().job().ranks().size() + " " + one.subject().durationNs() / MS,
                run("both", REAL, List.of(job().rows(true), slower))))
        .containsExactly("2 101.0", "2 301.0");
  }

  private static Program job() {
    return new Program("a", "b").compute(100, 100).barrier();
  }

  private static Row errors(String host) {
    return new EventRow(
        50 * MS, host, 1, "link-error", null, 40, null, null, null, null, null, false);
  }

  private static Row flow(long startNs, long packets, long marked, long resent) {
    return new FlowRow(
        0,
        1,
        7L,
        "rocev2",
        startNs,
        startNs + MS,
        packets,
        0,
        0,
        resent,
        0,
        0,
        marked,
        0,
        "RC",
        null,
        null,
        0);
  }

  private Path run(String name, Map<String, String> parameters, List<List<Row>> sources) {
    Path run = folder.resolve(name + ".weft");
    try (RunWriter writer = RunWriter.create(run, List.of(), parameters, false)) {
      for (int at = 0; at < sources.size(); at++) {
        List<Row> rows = sources.get(at);
        writer.addSource("synthetic", List.of(), "source " + at, sink -> rows.forEach(sink::add));
      }
      writer.commit();
    }
    return run;
  }

  private static <T> List<T> diagnose(Function<Diagnosis, T> part, Path... runs) {
    try (Dataset data = Dataset.open(runs)) {
      return Diagnosis.of(data, null).stream().map(part).toList();
    }
  }
}
