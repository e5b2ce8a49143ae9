package weft.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static weft.report.Rows.call;
import static weft.report.Rows.process;
import static weft.report.Rows.rank;
import static weft.report.Rows.total;
import static weft.report.SyntheticJob.MS;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.run.Dataset;
import weft.run.TestRuns;
import weft.table.Row;
import weft.table.TimeRange;

class CallSeriesTest {
  private static final TimeBins QUARTERS = new TimeBins(0, 1000 * MS, 250 * MS);

  @TempDir Path folder;

  @Test
  void spreadsALongCallOverItsBins() {
    assertMillis(
        List.of(rank(0, 1000), call(0, null, "mpi", "MPI_Recv", 200, 800)), 50, 250, 250, 50);
  }

  @Test
  void callsAtTheEdgesOfBinsStayInTheirOwn() {
    assertMillis(
        List.of(
            rank(0, 1000),
            call(0, null, "mpi", "MPI_Recv", 250, 500),
            call(1, null, "mpi", "MPI_Test", 1000, 1000)),
        0,
        250,
        0,
        0);
  }

  @Test
  void countsNeitherRegionsNorCallsInsideCalls() {
    assertMillis(
        List.of(
            rank(0, 1000),
            call(0, null, "region", "solve", 0, 1000),
            call(1, 0L, "mpiio", "MPI_File_write", 0, 100),
            call(2, 1L, "posix", "pwrite", 10, 90)),
        100,
        0,
        0,
        0);
  }

  @Test
  void addsTotalsOnlyOfCallsThatWereNotTraced() {
    assertMillis(
        List.of(
            rank(0, 1000),
            call(0, null, "mpi", "MPI_Recv", 0, 100),
            total(0, "mpi", "MPI_Recv", 100, true),
            total(0, "mpi", "MPI_Recv", 40, false)),
        110,
        10,
        10,
        10);
  }

  @Test
  void leavesOutALauncherBesideRanks() {
    assertMillis(
        List.of(
            rank(0, 1000),
            total(0, "mpi", "MPI_Recv", 40, false),
            process(1, "mpirun", 1000),
            total(1, "posix", "read", 400, false)),
        10,
        10,
        10,
        10);
  }

  @Test
  void sumsTheNamesPastTheCostliest() {
    List<Row> rows = new ArrayList<>(List.of(rank(0, 1000)));
    for (int i = 1; i <= 9; i++) {
      rows.add(total(0, "mpi", "call" + i, 4L * i, false));
    }
    try (Dataset data = TestRuns.open(folder, rows)) {
      CallSeries series = new CallSeries(data, QUARTERS, 8);
      Map<Integer, double[]> byName = series.timeNsByName();
      assertThat(series.names()).hasSize(7).startsWith("call9").endsWith("call3");
      assertThat(byName.get(0)).containsOnly(new double[] {9.0 * MS}, within(1e-3));
      assertThat(byName.get(7)).containsOnly(new double[] {3.0 * MS}, within(1e-3));
      assertThat(series.callsByName().get(7)).containsOnly(5);
    }
  }

  @Test
  void binsHaveRoundWidthsAndCoverTheSpan() {
    assertThat(TimeBins.covering(new TimeRange(7, 7)).count()).isOne();
    assertThat(TimeBins.covering(new TimeRange(0, 2000)))
        .extracting(TimeBins::widthNs, TimeBins::count)
        .containsExactly(2L, 1000);
    assertThat(TimeBins.covering(new TimeRange(0, 2001)))
        .extracting(TimeBins::widthNs, TimeBins::count)
        .containsExactly(5L, 401);
  }

  @Test
  void aSteadyRateDoesNotDipInAShortLastBin() {
    assertThat(new TimeBins(0, 250 * MS, 100 * MS).perSecond(new double[] {10, 10, 5}))
        .containsExactly(100, 100, 100);
  }

  private void assertMillis(List<? extends Row> rows, double... expected) {
    try (Dataset data = TestRuns.open(folder, rows)) {
      double[] timeNs = new CallSeries(data, QUARTERS, 8).timeNsByGroup().get(0);
      assertThat(Arrays.stream(timeNs).map(ns -> ns / MS).toArray())
          .containsExactly(expected, within(1e-9));
    }
  }
}
