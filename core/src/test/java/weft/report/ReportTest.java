package weft.report;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.report.Rows.process;
import static weft.report.Rows.rank;
import static weft.report.Rows.stopped;
import static weft.report.Rows.total;
import static weft.report.SyntheticJob.MS;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.run.Dataset;
import weft.run.RunWriter;
import weft.run.TestRuns;
import weft.table.CounterRow;
import weft.table.FlowRow;
import weft.table.MessageKind;
import weft.table.MessageRow;
import weft.table.Row;
import weft.table.RowSink;

class ReportTest {
  @TempDir Path folder;

  @Test
  void aCommandWithoutMpiHasNoTrafficAndNoRanks() {
    Page page = page(process(0, "cp", 1000), total(0, "posix", "read", 250, false));
    assertThat(page.sections())
        .extracting(Section.Content::id)
        .containsExactly("diagnosis", "time", "calls");
    assertThat(findings(page))
        .contains("Of the process's time, 25.0% was in file I/O and 75.0% outside recorded calls.");
  }

  @Test
  void aSumOverRanksHasTablesButNoCharts() {
    Page page = page(total(null, "mpi", "MPI_Recv", 250, false));
    assertThat(page.sections()).extracting(Section.Content::id).containsExactly("time");
    assertThat(findings(page))
        .containsExactly("The costliest call was MPI_Recv: 250 ms over 10 calls.");
  }

  @Test
  void countersThatNeverMovedMakeNoSection() {
    Page page =
        page(
            new CounterRow("n1", "eth0", "tx_bytes", 0, 5),
            new CounterRow("n1", "eth0", "tx_bytes", MS, 5));
    assertThat(page.sections()).isEmpty();
  }

  @Test
  void warnsOfHostsWhoseTasksQueuedForACpu() {
    Page page =
        page(
            new CounterRow("calm", "cpu", "pressure_some", 0, 0),
            new CounterRow("calm", "cpu", "pressure_some", 1000 * MS, 200_000),
            new CounterRow("busy", "cpu", "pressure_some", 0, 0),
            new CounterRow("busy", "cpu", "pressure_some", 1000 * MS, 600_000));
    assertThat(causes(page)).containsExactly("cpu-contention busy");
  }

  @Test
  void saysThatATransportWasCleanOrNamesEachOfItsTroubles() {
    assertThat(findings(page(flow(0, 0, 0, 0))))
        .containsExactly(
            "The capture shows no resend, NAK, congestion mark or pause in 200 RDMA packets.");

    Page troubled =
        page(
            flow(1, 2, 3, 4),
            new CounterRow("aa:bb", "capture", "pause_frames", 0, 0),
            new CounterRow("aa:bb", "capture", "pause_frames", MS, 2),
            new CounterRow("aa:bb", "capture", "pause_frames", 2 * MS, 5));
    assertThat(String.join("\n", findings(troubled)))
        .contains(
            "1 of 200 packets (0.5%) was sent again",
            "2 NAKs", "3 RNR NAKs", "4 congestion notifications", "5 pause frames");
  }

  @Test
  void namesTheCallOfEachUnfinishedRankWithTheOddOneFirst() {
    Page page =
        page(stopped(0, "MPI_Barrier"), stopped(1, "MPI_Barrier"), stopped(2, null), rank(3, 1));
    assertThat(findings(page))
        .startsWith(
            "rank 2 on n1 did not finish, and was last seen outside any recorded call.",
            "2 ranks (rank 0, rank 1) did not finish, and were last seen in MPI_Barrier.");
  }

  @Test
  void oneOfTwoRanksCanBeTheOneWaitedFor() {
    assertThat(causes(pair(1000, 100))).containsExactly("load-imbalance rank 1");
  }

  @Test
  void ranksThatAreAboutEvenAreNotBlamed() {
    assertThat(findings(pair(1000, 550))).contains("No known cause cost 6% of the run or more.");
  }

  @Test
  void aRankThatWaitsInMpiIoInsteadIsNotBlamed() {
    Page page =
        page(
            rank(0, 1000),
            total(0, "mpi", "MPI_Barrier", 600, false),
            rank(1, 1000),
            total(1, "mpiio", "MPI_File_write_all", 600, false));
    assertThat(causes(page)).noneMatch(text -> text.startsWith("load-imbalance"));
  }

  @Test
  void aRankThatEndedEarlyIsNotBlamed() {
    assertThat(causes(pair(500, 100))).isEmpty();
  }

  @Test
  void ranksOfSeveralRunsAreNamedWithTheirRun() {
    Path a = new SyntheticJob(4, 1).write(folder.resolve("a.weft"));
    Path b = new SyntheticJob(2, 1).write(folder.resolve("b.weft"));
    try (Dataset data = Dataset.open(a, b)) {
      assertThat(jobs(Report.page(data)))
          .filteredOn(
              job -> job.causes().stream().anyMatch(c -> c.cause().equals("load-imbalance")))
          .singleElement()
          .satisfies(
              job -> {
                assertThat(job.name()).startsWith("a");
                assertThat(job.causes().get(0).ranks()).isEqualTo("rank 2");
              });
    }
  }

  @Test
  void aDiagnosisThatFailsCostsOnlyItsSection() {
    Dataset closed = TestRuns.open(folder.resolve("closed"), List.of(rank(0, 1)));
    closed.close();
    try (Dataset data = Dataset.open(new SyntheticJob(2, 1).write(folder.resolve("a.weft")))) {
      assertThat(findings(Report.page(data, closed, Modelling.DEFAULT)))
          .anyMatch(text -> text.startsWith("the diagnosis failed"))
          .anyMatch(text -> text.startsWith("The costliest call was"));
    }
  }

  @Test
  void saysWhenCountersCameFromAnotherRoot() {
    Path run = folder.resolve("emulated.weft");
    try (RunWriter writer =
        RunWriter.create(run, List.of(), Map.of("counter-root", "/fake"), false)) {
      writer.addSource("synthetic", List.of(), "", new SyntheticJob(1, 2)::addTo);
      writer.commit();
    }
    try (Dataset data = Dataset.open(run)) {
      assertThat(findings(Report.page(data)))
          .contains("Counters were read under /fake, so they may be emulated or copied.");
    }
  }

  @Test
  void noisyCountersAndDenseTrafficStayUnderTenMegabytes() {
    try (Dataset data =
        Dataset.open(TestRuns.write(folder.resolve("noise.weft"), ReportTest::addNoise))) {
      assertThat(Report.page(data).html().length()).isLessThan(10_000_000);
    }
  }

  /** Embedded in full, the counters alone would take over 10 MB, and so would the messages. */
  private static void addNoise(RowSink sink) {
    Random random = new Random(1);
    List<MessageKind> kinds = List.of(MessageKind.values());
    for (int series = 0; series < 1200; series++) {
      long value = 0;
      for (long ms = 0; ms <= 1000; ms++) {
        value += random.nextInt(1 << 30);
        sink.add(new CounterRow("n" + series / 40, "cxi0", "c" + series % 40, ms * MS, value));
      }
    }
    for (int rank = 0; rank < 128; rank++) {
      sink.add(rank(rank, 1000));
      for (int i = 0; i < 4000; i++) {
        String kind = kinds.get(i % kinds.size()).label();
        sink.add(
            new MessageRow(
                rank,
                random.nextInt(128),
                random.nextInt(1000) * MS,
                null,
                1,
                random.nextInt(1 << 30),
                null,
                null,
                kind,
                "wire",
                null,
                null,
                null,
                null));
      }
    }
  }

  private static FlowRow flow(long resends, long naks, long rnrNaks, long cnps) {
    return new FlowRow(
        0, 1, 7L, "ib", 0, 2 * MS, 200, 0, 0, resends, naks, rnrNaks, 0, cnps, "RC", null, null, 0);
  }

  /** Rank 0 runs for a second, 600 ms of it in MPI. */
  private Page pair(long otherRunMs, long otherMpiMs) {
    return page(
        rank(0, 1000),
        total(0, "mpi", "MPI_Recv", 600, false),
        rank(1, otherRunMs),
        total(1, "mpi", "MPI_Send", otherMpiMs, false));
  }

  private Page page(Row... rows) {
    try (Dataset data =
        TestRuns.open(folder.resolve(UUID.randomUUID().toString()), List.of(rows))) {
      return Report.page(data);
    }
  }

  private static List<JobDiagnosis> jobs(Page page) {
    return page.sections().stream()
        .filter(section -> section.id().equals("diagnosis"))
        .flatMap(section -> ((DiagnosisSection.Diagnoses) section.data()).jobs().stream())
        .toList();
  }

  /** Each with the ranks at fault, or else the hosts. */
  private static List<String> causes(Page page) {
    return jobs(page).stream()
        .flatMap(job -> job.causes().stream())
        .map(one -> one.cause() + " " + (one.ranks() == null ? one.hosts() : one.ranks()))
        .toList();
  }

  private static List<String> findings(Page page) {
    return Stream.concat(
            page.findings().stream(),
            page.sections().stream().flatMap(section -> section.findings().stream()))
        .map(each -> each.parts().stream().map(Finding.Part::text).collect(Collectors.joining()))
        .toList();
  }
}
