package weft.diagnose.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static weft.diagnose.Totalled.MS;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.diagnose.Totalled;
import weft.diagnose.rule.Cause;
import weft.diagnose.rule.Confidence;
import weft.diagnose.rule.Finding;
import weft.diagnose.rule.Rule;
import weft.diagnose.rule.Subject;
import weft.diagnose.time.Job;
import weft.run.Dataset;
import weft.run.Launch;
import weft.table.CallRow;
import weft.table.CommunicatorRow;
import weft.table.MessageRow;
import weft.table.ProfileRow;

/** Synthetic jobs of one second, whose losses follow from their rows. */
class StorageRulesTest {
  private static final long MIB = 1 << 20;
  private static final List<Rule> RULES =
      List.of(
          new SlowStorage(),
          new SerialIo(),
          new TakingTurns(),
          new SmallIo(),
          new MetadataIo(),
          new StorageNotes());

  @TempDir Path folder;
  private int runs;

  @Test
  void smallWritesLoseAllButTheTimeOfTheirBytesAndOpensCountApart() {
    // 1,024 writes of 1 KiB hold 1 MiB, which a large write moves in 10 ms.
    Totalled job =
        job(4)
            .writes(100)
            .each("posix", "pwrite", 1024, 1024, 310)
            .each("posix", "stat", 500, 0, 120)
            .each("posix", "open", 500, 0, 80)
            .barriers(1);
    List<Finding> found = examine(job).findings();
    assertThat(found).hasSize(2);
    check(found.get(0), Cause.SMALL_IO, 300);
    assertThat(found.get(0).evidence())
        .contains("4,096 calls to pwrite in save (app.c:20) on 4 files", "1 KiB in 303 us");
    check(found.get(1), Cause.METADATA_IO, 200);
    assertThat(found.get(1).evidence()).contains("4,000 metadata calls", "240 us to stat");
  }

  @Test
  void syncsAfterEachRecordAreSmallIo() {
    Totalled job = job(2).each("posix", "write", 100, 80, 1).each("posix", "fsync", 100, 0, 400);
    Finding found = only(job.barriers(1), Cause.SMALL_IO, 401);
    assertThat(found.advice()).startsWith("Call fsync in save (app.c:20) once");
  }

  @Test
  void largeRequestsWithTheirOpensSyncsAndFlushingClosesAreSound() {
    Subject subject =
        examine(
            job(32)
                .writes(200, 220, 240)
                .each("posix", "open", 4, 0, 70)
                .each("syscall", "flock", 100, 0, 100)
                .each("posix", "fsync", 4, 0, 100)
                .each("posix", "close", 4, 0, 300)
                .barriers(41, 21, 1));
    assertThat(subject.findings()).isEmpty();
    assertThat(subject.notes()).singleElement().asString().contains("--baseline");
  }

  @Test
  void oneStalledCallIsNoHabit() {
    Totalled job = job(2).calls(1, "posix", "write", 100, 60, 1).barriers(1, 300);
    job.add(total(0, "posix", "write", 100, 6000, 301, 300, false));
    assertThat(examine(job).findings()).isEmpty();
  }

  @Test
  void mpiIoIsJudgedByTheRequestsThatReachTheFileSystem() {
    Totalled joined = job(2).barriers(1);
    Totalled split = job(2).barriers(1);
    for (int rank = 0; rank < 2; rank++) {
      joined.add(total(rank, "mpiio", "MPI_File_write_all", 100, 100 * 32768L, 400, 4, false));
      split.add(total(rank, "mpiio", "MPI_File_write", 2, 2 * MIB, 400, 200, false));
      split.add(total(rank, "posix", "pwrite", 32768, 2 * MIB, 350, 1, true));
    }
    joined.add(total(0, "posix", "pwrite", 100, 200 * 32768L, 300, 3, true));
    // A log that ran out of memory may have only a few of the POSIX calls.
    joined.add(total(1, "mpiio", "MPI_File_read", 100, 100 * MIB, 400, 4, false));
    joined.add(total(1, "posix", "pread", 10, 1000, 1, 1, true));
    assertThat(examine(joined).findings()).noneMatch(found -> found.cause() == Cause.SMALL_IO);
    assertThat(only(split, Cause.SMALL_IO, 399).evidence()).contains("65,536 requests of 64 B");
  }

  @Test
  void waitingInCollectiveFileCallsIsNotTheStorages() {
    Totalled job = job(4).barriers(1);
    for (int rank = 0; rank < 4; rank++) {
      job.calls(rank, "mpiio", "MPI_File_open", 50, 0, rank == 2 ? 5 : 405);
    }
    assertThat(examine(job).findings()).isEmpty();
  }

  @Test
  void oneWriterCostsTheOthersWaits() {
    Totalled job = job(4).calls(0, "posix", "write", 10, 4 * MIB, 400).barriers(1, 401, 401, 401);
    for (int rank = 1; rank < 4; rank++) {
      job.add(
          new MessageRow(
              rank, 0, 0L, null, 10, 10 * MIB, 0, null, "p2p", "logical", null, null, null, null));
    }
    Finding found = only(job, Cause.SERIAL_IO, 300, 0);
    assertThat(found.confidence()).isEqualTo(Confidence.HIGH);
    assertThat(found.evidence()).contains("Rank 0 alone wrote 40 MiB", "received 30 MiB more");
  }

  @Test
  void aWriterThatNobodyWaitsForCostsNothing() {
    assertThat(examine(job(4).calls(0, "posix", "write", 10, MIB, 400).barriers(1)).findings())
        .isEmpty();
  }

  @Test
  void oneRanksOwnSmallWritesAreSmallIoWithTheWaitsForThem() {
    only(
        job(2).calls(1, "stdio", "fprintf", 9000, 20, 400).barriers(401, 1),
        Cause.SMALL_IO,
        400,
        1);
  }

  @Test
  void ranksThatWriteInTurnsAreSerial() {
    Totalled job = job(2);
    for (int rank = 0; rank < 2; rank++) {
      job.add(new CommunicatorRow(0, rank, rank, null));
      for (int turn = 0; turn < 4; turn++) {
        long atMs = 200L * turn;
        boolean mine = turn % 2 == rank;
        if (mine) {
          job.add(call(rank, 2L * turn, "posix", "write", atMs, 200));
        }
        job.add(
            call(
                rank,
                2L * turn + 1,
                "mpi",
                "MPI_Barrier",
                atMs + (mine ? 200 : 0),
                mine ? 0 : 200));
      }
      job.add(traced(rank, "posix", "write", 2)).add(traced(rank, "mpi", "MPI_Barrier", 4));
    }
    assertThat(only(job, Cause.SERIAL_IO, 400).evidence()).contains("took turns");
  }

  @Test
  void aHostThatIsSlowerThanItsPeersHoldsAllUp() {
    Totalled job = new Totalled(4, 2, 1000).writes(100, 100, 400, 400).barriers(301, 301, 1, 1);
    Finding found = only(job, Cause.SLOW_STORAGE, 300, 2, 3);
    assertThat(found.hosts()).containsExactly("n1");
    assertThat(found.evidence()).contains("40 ms", "against 10 ms on the other ranks");
  }

  @Test
  void ranksThatShareAHostOrQueueForACpuAreNotOnSlowStorage() {
    Totalled crowded = new Totalled(4, 3, 1000).writes(300, 300, 300, 100).barriers(1, 1, 1, 201);
    assertThat(examine(crowded).findings()).isEmpty();
    Totalled queued = job(2).writes(200, 400).barriers(201, 1);
    assertThat(examine(queued.counter("n1", "pid:101", "run_wait_ns", 500 * MS)).findings())
        .isEmpty();
  }

  @Test
  void storageThatIsSlowForAllShowsAgainstTheBaselineUnlessThrottled() {
    Totalled slow = job(2).writes(500).barriers(1);
    Totalled fast = new Totalled(2, 1, 600).writes(100).barriers(1);
    Subject plain = examine(slow, Map.of(), fast);
    assertThat(plain.findings()).hasSize(1);
    check(plain.findings().get(0), Cause.SLOW_STORAGE, 400);

    // 10 MiB at 21 MB/s take 499 ms.
    Subject throttled = examine(slow, Map.of(Launch.THROTTLE, "21000000"), fast);
    assertThat(throttled.findings()).isEmpty();
    assertThat(Ledger.of(throttled).throttledNs() / MS).isCloseTo(499, withinPercentage(1));
    assertThat(throttled.notes()).singleElement().asString().contains("throttled to 21 MB/s");
    assertThat(examine(slow, Map.of(Launch.THROTTLE, "1000000000"), fast).findings()).hasSize(1);
  }

  @Test
  void aLogWithoutMpiCallsCountsSharedFilesAndSaysWhatItPresumes() {
    Totalled log =
        job(4)
            .calls(null, "posix", "open", 4000, 0, 0)
            .calls(null, "posix", "metadata", 0, 0, 800)
            .calls(0, "posix", "write", 10, MIB, 400);
    List<Finding> found = examine(log).findings();
    assertThat(found).hasSize(2);
    check(found.get(0), Cause.SERIAL_IO, 300, 0);
    assertThat(found.get(0).confidence()).isEqualTo(Confidence.LOW);
    assertThat(found.get(0).advice()).contains("weft record");
    check(found.get(1), Cause.METADATA_IO, 200);
  }

  @Test
  void callsOnSeveralThreadsCostNoMoreThanTheRunAndAreDoubted() {
    Finding found = only(job(1).each("posix", "open", 500, 0, 8000), Cause.METADATA_IO, 1000);
    assertThat(found.confidence()).isEqualTo(Confidence.LOW);
  }

  @Test
  void callsWithoutTimesAreNotCalledHealthy() {
    ProfileRow untimed =
        new ProfileRow(
            0, 0L, MS, "syscall", "write", null, "/f", 999, null, null, null, 999L, false, false);
    assertThat(examine(job(1).add(untimed)).gaps()).singleElement().asString().contains("add -T");
  }

  private static Totalled job(int ranks) {
    return new Totalled(ranks, 1, 1000);
  }

  private static ProfileRow total(
      int rank,
      String api,
      String name,
      long calls,
      long bytes,
      long ms,
      long longestMs,
      boolean nested) {
    return new ProfileRow(
        rank,
        0L,
        1000 * MS,
        api,
        name,
        "save (app.c:20)",
        "/f",
        calls,
        ms * MS,
        1000L,
        longestMs * MS,
        bytes,
        nested,
        false);
  }

  private static ProfileRow traced(int rank, String api, String name, long calls) {
    return new ProfileRow(
        rank, 0L, 800 * MS, api, name, null, null, calls, 400 * MS, null, null, null, false, true);
  }

  private static CallRow call(int rank, long seq, String api, String name, long atMs, long ms) {
    boolean mpi = api.equals("mpi");
    return new CallRow(
        rank,
        0,
        seq,
        null,
        null,
        atMs * MS,
        ms * MS,
        1,
        api,
        name,
        null,
        mpi ? 0 : MIB,
        mpi ? 0 : null,
        null,
        mpi ? null : "/f",
        false);
  }

  private Finding only(Totalled job, Cause cause, double lostMs, Integer... ranks) {
    List<Finding> found = examine(job).findings();
    assertThat(found).hasSize(1);
    check(found.get(0), cause, lostMs, ranks);
    return found.get(0);
  }

  private static void check(Finding found, Cause cause, double lostMs, Integer... ranks) {
    assertThat(found.cause()).isEqualTo(cause);
    assertThat(found.lostNs() / MS).isCloseTo(lostMs, withinPercentage(1));
    assertThat(found.ranks()).containsExactly(ranks);
  }

  private Subject examine(Totalled job) {
    return examine(job, Map.of(), null);
  }

  private Subject examine(Totalled job, Map<String, String> parameters, Totalled baseline) {
    try (Dataset data = Dataset.open(job.write(next(), parameters));
        Dataset before = baseline == null ? null : Dataset.open(baseline.write(next()))) {
      Subject earlier = before == null ? null : new Subject(before, Job.all(before).get(0), null);
      Subject subject = new Subject(data, Job.all(data).get(0), earlier);
      RULES.forEach(subject::apply);
      return subject;
    }
  }

  private Path next() {
    return folder.resolve(runs++ + ".weft");
  }
}
