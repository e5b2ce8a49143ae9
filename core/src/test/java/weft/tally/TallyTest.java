package weft.tally;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.run.Dataset;
import weft.run.TestRuns;
import weft.table.EndpointRow;
import weft.table.ProfileRow;

class TallyTest {
  /** Two ranks that ran for 1000 and 3000 ns, one that was not recorded, and an idle launcher. */
  private static Dataset job;

  @TempDir Path folder;

  @BeforeAll
  static void writeJob(@TempDir Path shared) {
    job =
        TestRuns.open(
            shared,
            List.of(
                process(0, 1, 3000L),
                process(1, 0, 1000L),
                process(2, 2, null),
                process(3, null, 9000L),
                calls(1, "mpi", "MPI_Send", "a.c:1", null, 2, 100, 16L, false),
                calls(0, "mpi", "MPI_Send", "a.c:2", null, 3, 900, 24L, false),
                calls(0, "region", "solve", null, null, 1, 2000, null, false),
                calls(1, "mpiio", "MPI_File_write_all", null, "out", 1, 400, 64L, false),
                calls(1, "posix", "pwrite", null, "out", 2, 300, 64L, true),
                calls(0, "stdio", "fgets", null, "out", 1, 40, 5L, false),
                calls(1, "posix", "read", null, "in", 1, 600, 9L, false)));
  }

  @AfterAll
  static void closeJob() {
    job.close();
  }

  @Test
  void sumsOverRanksWithTheLargestTimeFirst() {
    List<TallyRow> rows = Tally.rows(job, Tally.By.NAME);

    assertThat(rows)
        .extracting(TallyRow::name)
        .containsExactly("solve", "MPI_Send", "read", "MPI_File_write_all", "pwrite", "fgets");
    assertThat(rows.get(1))
        .isEqualTo(
            new TallyRow(null, null, null, "mpi", "MPI_Send", 5, 1000L, .25, 200., 50L, 300L, 40L));
    assertThat(rows.get(0).bytes()).isNull();
  }

  @Test
  void takesARanksShareOfItsOwnRunTime() {
    assertThat(Tally.rows(job, Tally.By.RANK))
        .extracting(TallyRow::rank, TallyRow::name, TallyRow::share)
        .startsWith(
            tuple(0, "read", .6),
            tuple(0, "MPI_File_write_all", .4),
            tuple(0, "pwrite", .3),
            tuple(0, "MPI_Send", .1),
            tuple(1, "solve", 2 / 3.),
            tuple(1, "MPI_Send", .3));
  }

  @Test
  void splitsBySiteAndByFile() {
    assertThat(Tally.rows(job, Tally.By.SITE))
        .filteredOn(row -> row.name().equals("MPI_Send"))
        .extracting(TallyRow::site, TallyRow::calls)
        .containsExactly(tuple("a.c:2", 3L), tuple("a.c:1", 2L));
    assertThat(Tally.rows(job, Tally.By.FILE))
        .extracting(TallyRow::file)
        .containsExactly(null, null, "in", "out", "out", "out");
  }

  @Test
  void breaksTimeDownWithoutNestedCallsOrRegionsAndLeavesNoNegativeRest() {
    assertThat(TimeBreakdown.of(job))
        .containsExactly(
            new TimeBreakdown(1, 0, "h", "app", 1000L, 100, 400, 600, 0, 0L, false),
            new TimeBreakdown(0, 1, "h", "app", 3000L, 900, 0, 40, 0, 2060L, false));
  }

  @Test
  void countsAFilesBytesOnceWhenMpiIoCallsPosix() {
    assertThat(FileIo.of(job))
        .containsExactly(
            new FileIo("in", 9, 0, 600L, 1, 1, 1), new FileIo("out", 5, 64, 440L, 2, 2, 2));
  }

  @Test
  void takesTheShareOfTheProcessesWithCallsInARunWithoutMpi() {
    try (Dataset data =
        TestRuns.open(
            folder,
            List.of(
                process(0, null, 500L),
                process(1, null, 700L),
                calls(0, "posix", "read", null, "in", 1, 100, 1L, false)))) {
      assertThat(Tally.rows(data, Tally.By.NAME)).extracting(TallyRow::share).containsExactly(.2);
      assertThat(Tally.rows(data, Tally.By.RANK)).extracting(TallyRow::share).containsExactly(.2);
    }
  }

  @Test
  void leavesWhatIsUnknownNull() {
    ProfileRow countOnly =
        new ProfileRow(
            null, null, null, "posix", "open", null, null, 7, null, null, null, null, false, false);
    try (Dataset data = TestRuns.open(folder, List.of(countOnly))) {
      assertThat(Tally.rows(data, Tally.By.RANK))
          .containsExactly(
              new TallyRow(
                  null, null, null, "posix", "open", 7, null, null, null, null, null, null));
      assertThat(TimeBreakdown.of(data)).isEmpty();
    }
  }

  private static EndpointRow process(int id, Integer rank, Long runNs) {
    return new EndpointRow(
        id, null, rank, "h", null, 1, "app", runNs == null ? null : 0L, runNs, true, null);
  }

  /** Calls that each took the same time. */
  private static ProfileRow calls(
      int endpoint,
      String api,
      String name,
      String site,
      String file,
      long calls,
      long timeNs,
      Long bytes,
      boolean nested) {
    long each = timeNs / calls;
    return new ProfileRow(
        endpoint, 0L, 1L, api, name, site, file, calls, timeNs, each, each, bytes, nested, false);
  }
}
