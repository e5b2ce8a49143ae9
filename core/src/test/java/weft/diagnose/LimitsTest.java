package weft.diagnose;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weft.diagnose.time.Program.MS;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.diagnose.time.Program;
import weft.run.Dataset;
import weft.run.TestRuns;
import weft.table.CounterRow;
import weft.table.EndpointRow;
import weft.table.ProfileRow;
import weft.table.Row;

/** What is diagnosed at all, and when a run without findings is not called healthy. */
class LimitsTest {
  @TempDir Path folder;

  @Test
  void adaptersThatMovedWhatWasRecordedLeaveTheRunHealthy() {
    Program job = new Program("a", "b").compute(1000, 1000).send(0, 1, 100_000_000);
    assertThat(diagnose(job.counter("a", "eth0", "tx_bytes", 110_000_000).rows(true)).healthy())
        .isTrue();
  }

  @Test
  void adaptersThatMovedFarMoreDoNot() {
    Program job = new Program("a", "b").compute(1000, 1000).send(0, 1, 1024);
    Diagnosis diagnosis = diagnose(job.counter("a", "eth0", "tx_bytes", 2L << 30).rows(true));
    assertThat(diagnosis.healthy()).isFalse();
    assertThat(diagnosis.subject().gaps()).singleElement().asString().contains("2 GiB", "unseen");
  }

  @Test
  void whatALaterRunRecordedDoesNotExplainThem() {
    Program job = new Program("a", "b").compute(1000, 1000).send(0, 1, 1024);
    List<Row> rows = job.counter("a", "eth0", "tx_bytes", 2L << 30).rows(true);
    long start = 5000 * MS;
    long end = 6000 * MS;
    Path first = TestRuns.write(folder.resolve("1.weft"), sink -> rows.forEach(sink::add));
    Path later =
        TestRuns.write(
            folder.resolve("2.weft"),
            sink -> {
              sink.add(new EndpointRow(0, "later", 0, "a", null, 8, "x", start, end, true, null));
              sink.add(
                  new ProfileRow(
                      0, start, end, "posix", "write", null, "f", 1, MS, MS, MS, 2L << 30, false,
                      false));
            });
    try (Dataset data = Dataset.open(first, later)) {
      assertThat(Diagnosis.of(data, null).get(0).subject().gaps())
          .anyMatch(gap -> gap.contains("unseen"));
    }
  }

  @Test
  void norDoesALoadedNccl() {
    Program job = Program.onOneHost(2).compute(100, 100).barrier();
    Path run =
        TestRuns.write(
            folder.resolve("job.weft"),
            sink -> {
              job.rows(true).forEach(sink::add);
              sink.warn("n1: libnccl.so.2 was loaded, and the traffic of NCCL is not recorded");
            });
    try (Dataset data = Dataset.open(run)) {
      assertThat(Diagnosis.of(data, null).get(0).subject().gaps())
          .singleElement()
          .asString()
          .contains("NCCL", "unseen");
    }
  }

  @Test
  void norDoCountersAlone() {
    Diagnosis diagnosis = diagnose(List.of(new CounterRow("a", "eth0", "tx_bytes", 5, 0)));
    assertThat(diagnosis.findings()).isEmpty();
    assertThat(diagnosis.healthy()).isFalse();
  }

  @Test
  void aJobAtTheSameTimeIsANeighbourAndALaterOneASubject() {
    List<Row> rows = Program.onOneHost(2).compute(100, 100).barrier().rows(true);
    rows.add(new EndpointRow(2, "beside", 0, "n2", null, 7, "x", 0L, 90 * MS, true, null));
    rows.add(new EndpointRow(3, "later", 0, "n1", null, 8, "x", 200 * MS, 300 * MS, true, null));
    try (Dataset data = TestRuns.open(folder, rows)) {
      assertThat(Diagnosis.of(data, null))
          .map(one -> one.subject().job().name())
          .containsExactly("1", "later");
      assertThat(Diagnosis.of(data, null, "beside"))
          .map(one -> one.subject().job().name())
          .containsExactly("beside");
      assertThatThrownBy(() -> Diagnosis.of(data, null, "other"))
          .hasMessage("no job is named 'other'; choose from 1, beside, later");
    }
  }

  private Diagnosis diagnose(List<? extends Row> rows) {
    try (Dataset data = TestRuns.open(folder, rows)) {
      return Diagnosis.of(data, null).get(0);
    }
  }
}
