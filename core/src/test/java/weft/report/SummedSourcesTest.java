package weft.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.perfetto.Timeline;
import weft.run.Dataset;
import weft.run.TestRuns;
import weft.source.darshan.TestLog;
import weft.table.EndpointRow;
import weft.table.ProfileRow;
import weft.tally.FileIo;
import weft.tally.JobSummary;
import weft.tally.TimeBreakdown;

/** Sources that have sums over ranks, system calls, or no times. */
class SummedSourcesTest {
  private static final long S = 1_000_000_000;

  @TempDir Path folder;

  @Test
  void countsASharedFileOnceThoughOnlyItsInnerCallsAreTraced() throws IOException {
    TestLog log = new TestLog().name(1, "/out").mpiio(3, 1, -1, 2, 200, 7.75);
    log.posix(4, 1, -1, 2, 200, 2).dxt(false, 1, 1, 0, 1, 2, 3, 4).heatmap(0, 0, 150, 0, 50);
    try (Dataset data = Dataset.open(log.write(folder.resolve("job.darshan")))) {
      TimeBins bins = TimeBins.covering(data.span().orElseThrow());

      assertThat(TimeBreakdown.of(data))
          .extracting("mpiioNs", "fileIoNs", "restNs", "evened")
          .hasSize(4)
          .containsOnly(tuple(2 * S, 0L, 8 * S, true));
      assertThat(FileIo.of(data)).containsExactly(new FileIo("/out", 0, 200, 8 * S, 3, 2, 0));
      assertThat(new CallSeries(data, bins, 3).timeNsByGroup().values())
          .map(byBin -> Math.round(Arrays.stream(byBin).sum() / 1e6))
          .containsExactly(6000L, 2000L);
      assertThat(IoRates.of(data, bins).lines().get(0).bytesPerSecond()[bins.count() * 15 / 100])
          .isCloseTo(150, within(1e-6));
      assertThat(findings(new TimeSection(), data))
          .contains("20.0% was in MPI-IO", "write (mpiio)")
          .doesNotContain("waiting");
      assertThat(JobSummary.of(data)).extracting("job", "ranks").containsExactly(tuple("77", 4L));
      // The heat map's track rises and falls twice.
      Timeline.Options all = new Timeline.Options(data.span().orElseThrow(), null, false);
      assertThat(Timeline.write(data, all, folder.resolve("t.pftrace"), w -> {}).counterValues())
          .isEqualTo(4);
    }
  }

  @Test
  void countsOutermostSystemCallsAndOnlyFileDataAsBytes() {
    try (Dataset data =
        TestRuns.open(
            folder,
            List.of(
                new EndpointRow(0, null, 0, null, null, null, null, 0L, 10 * S, true, null),
                syscall("pwrite64", "/d/f", false),
                syscall("pread64", "/d/f", true),
                syscall("getdents64", "/d", false),
                syscall("read", null, false),
                syscall("futex", null, false)))) {
      assertThat(findings(new TimeSection(), data))
          .contains("20.0% was in file I/O, 20.0% in other system calls and 60.0% outside");
      assertThat(FileIo.of(data))
          .extracting("file", "bytesRead", "bytesWritten")
          .containsExactly(tuple("/d/f", 0L, 64L), tuple("/d", 0L, 0L));
    }
  }

  @Test
  void givesABenchmarkItsBandwidthAndNoSharesOfTime() {
    Path home = Path.of(System.getProperty("weft.home"));
    try (Dataset data =
        Dataset.open(home.resolve("core/src/test/resources/io-benchmarks/posix_fpp_np2.json"))) {
      assertThat(findings(new TimeSection(), data)).contains("write").doesNotContain("%");
      // IOR's own summary has a mean of 3295.2419 MiB/s.
      assertThat(Bandwidth.of(data).get(0).mean() / (1 << 20)).isCloseTo(3295.2419, within(1e-3));
      assertThat(findings(new FilesSection(), data)).contains("with 2 ranks");
    }
  }

  private static ProfileRow syscall(String name, String file, boolean nested) {
    return new ProfileRow(
        0, 0L, 10 * S, "syscall", name, null, file, 1, S, null, null, 64L, nested, false);
  }

  private static String findings(Section section, Dataset data) {
    TimeBins bins = data.span().map(TimeBins::covering).orElse(new TimeBins(0, 0, 1));
    return section.read(data, bins).orElseThrow().findings().stream()
        .flatMap(finding -> finding.parts().stream())
        .map(Finding.Part::text)
        .collect(Collectors.joining());
  }
}
