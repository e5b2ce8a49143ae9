package weft.diagnose.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static weft.diagnose.time.Program.LARGE;
import static weft.diagnose.time.Program.MS;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.run.Dataset;
import weft.run.TestRuns;

class TimeSplitTest {
  @TempDir Path folder;

  @Test
  void followsAChainOfLateSendersToItsFirstRank() {
    Program job = Program.onOneHost(3).compute(50, 10, 10).send(0, 1, 8).send(1, 2, 8);

    TimeSplit split = split(job, true);

    assertThat(ms(split, RankTime::lateSenderNs)).containsExactly(0L, 40L, 41L);
    assertThat(ms(split, RankTime::transferNs)).containsExactly(0L, 1L, 1L);
    assertThat(delays(split))
        .containsExactly("0 compute MPI_Send in Send.c:1 80", "1 transfer MPI_Recv in Recv.c:1 1");
  }

  @Test
  void blamesTheWorkThatDiffersAndNotWhatCameLast() {
    Program job = Program.onOneHost(2).compute(30, 10).write(20, 20).compute(50, 50).barrier();

    TimeSplit split = split(job, true);

    assertThat(split.causedNs(Activity.IO)).isZero();
    assertThat(split.delays().get(0).place().name()).isEqualTo("write");
    assertThat(split.delays().get(0).causedNs()).isCloseTo(20.0 * MS, within(1.0 * MS));
  }

  @Test
  void blamesIoWhereThatDiffers() {
    Program job = Program.onOneHost(3).write(5, 35, 5).compute(40, 40, 40).barrier();

    TimeSplit split = split(job, true);

    assertThat(delays(split)).containsExactly("1 io write in write.c:1 60");
    assertThat(split.imbalanceNs()).isZero();
  }

  @Test
  void tellsALateReceiveFromUnequalWork() {
    Program job = Program.onOneHost(2).compute(0, 30).send(0, 1, LARGE).compute(30, 0).barrier();

    TimeSplit split = split(job, true);

    assertThat(ms(split, RankTime::lateReceiverNs)).containsExactly(30L, 0L);
    assertThat(split.imbalanceNs()).isZero();
    assertThat(split.orderingNs()).isCloseTo(30.0 * MS, within(1.0));
    LateReceive late = split.lateReceives().get(0);
    assertThat(List.of(late.receiver().rank(), late.blockedNs() / MS, late.causedNs() / MS))
        .isEqualTo(List.of(1, 30.0, 60.0));
  }

  @ParameterizedTest
  @ValueSource(strings = {"MPI_File_sync", "MPI_File_set_size", "MPI_Intercomm_merge"})
  void aLateMemberHoldsUpACollectiveThatMovesNoData(String name) {
    Program job = Program.onOneHost(2).barrier().compute(10, 40);
    job.call(0, name, 42);
    job.call(1, name, 42);

    assertThat(ms(split(job, true), RankTime::collectiveNs)).containsExactly(30L, 0L);
  }

  @Test
  void keepsSubCommunicatorsApart() {
    Program job = Program.onOneHost(4).communicator(1, 0, 1).communicator(2, 2, 3);
    job.compute(10, 20, 17, 12).allreduce(1, 0, 1).allreduce(2, 2, 3);

    assertThat(ms(split(job, true), RankTime::collectiveNs)).containsExactly(10L, 0L, 0L, 5L);
  }

  @Test
  void aBroadcastWaitsForItsRootAndNotForRanksThatComeAfterItEnded() {
    Program job = Program.onOneHost(3).compute(5, 20, 90);
    job.add(0, "mpi", "MPI_Bcast", 21, 1, 0, 1, null);
    job.add(1, "mpi", "MPI_Bcast", 21, 1, 0, 1, null);
    job.add(2, "mpi", "MPI_Bcast", 91, 1, 0, 1, null);

    assertThat(delays(split(job, true))).containsExactly("1 compute MPI_Bcast in Bcast.c:1 15");
  }

  @Test
  void aWaitForSeveralMessagesLastsUntilTheLatestWasSent() {
    Program job = Program.onOneHost(3).compute(0, 10, 25);
    long first = job.call(0, "MPI_Irecv", 0);
    long second = job.call(0, "MPI_Irecv", 0);
    long wait = job.call(0, "MPI_Waitall", 29);
    job.message(1, 0, 10, 29, 299, job.call(1, "MPI_Send", 10), 0, first, wait);
    job.message(2, 0, 25, 29, 99, job.call(2, "MPI_Send", 25), 0, second, wait);

    TimeSplit split = split(job, true);

    assertThat(delays(split)).containsExactly("2 compute MPI_Send in Send.c:1 25");
    assertThat(split.transfers()).map(Transfer::timed).containsExactly(false, true);
    assertThat(split.transfers()).map(one -> one.blockedNs() / MS).containsExactly(3.0, 1.0);
  }

  @Test
  void aNonBlockingCollectiveWaitsInTheCallThatCompletesIt() {
    Program job = Program.onOneHost(2).compute(0, 40);
    job.add(0, "mpi", "MPI_Iallreduce", 0, 1, 0, null, 1L);
    job.add(1, "mpi", "MPI_Iallreduce", 40, 1, 0, null, 1L);
    job.compute(15, 0).call(0, "MPI_Wait", 42);
    job.call(1, "MPI_Wait", 42);

    assertThat(ms(split(job, true), RankTime::collectiveNs)).containsExactly(25L, 0L);
  }

  @Test
  void aTightLoopOfTestsIsWaitingButWorkBetweenTestsIsNot() {
    Program job = Program.onOneHost(3).compute(100, 0, 0);
    for (int rank = 1; rank <= 2; rank++) {
      job.call(rank, "MPI_Irecv", 0);
      job.add(rank, "mpi", "MPI_Test", 10, rank == 1 ? 100_000 : 10, null, null, null);
      long send = job.call(0, "MPI_Send", 100);
      job.message(0, rank, 100, 101, 8, send, send, 0, 2);
    }
    job.compute(0, 91, 91).call(1, "MPI_Test", 101);
    job.call(2, "MPI_Test", 101);

    assertThat(ms(split(job, true), RankTime::lateSenderNs)).containsExactly(0L, 100L, 0L);
  }

  @Test
  void slowTestsAreWaitingIfTheRankSleptBetweenThem() {
    Program job = Program.onOneHost(2).compute(100, 0);
    job.call(1, "MPI_Irecv", 0);
    job.add(1, "mpi", "MPI_Test", 1, 10, null, null, null);
    job.compute(0, 100).call(1, "MPI_Test", 101);
    job.message(0, 1, 100, 101, 8, job.call(0, "MPI_Send", 100), 0, 0, 2);
    job.counter("n1", "pid:1", "run_ns", 2 * MS);

    assertThat(ms(split(job, true), RankTime::lateSenderNs)).containsExactly(0L, 100L);
  }

  @Test
  void aProbeWaitsForTheMessageThatTheNextCallReceives() {
    Program job = Program.onOneHost(2).compute(30, 0);
    job.call(1, "MPI_Probe", 31);
    job.message(0, 1, 30, 32, 8, job.call(0, "MPI_Send", 30), 0, job.call(1, "MPI_Recv", 32), 1);

    assertThat(ms(split(job, true), RankTime::lateSenderNs)).containsExactly(0L, 30L);
  }

  @Test
  void aSlowStartIsNeitherWaitingNorImbalance() {
    Program job = Program.onOneHost(2).compute(0, 300);
    job.call(0, "MPI_Init", 500);
    job.call(1, "MPI_Init", 500);

    TimeSplit split = split(job.compute(10, 14).barrier(), true);

    assertThat(ms(split, RankTime::startupNs)).containsExactly(500L, 200L);
    assertThat(split.imbalanceNs()).isCloseTo(2.0 * MS, within(1.0));
  }

  @Test
  void totalsGiveTheWaitsForARankThatIsAlwaysLate() {
    Program job = Program.onOneHost(3);
    for (int step = 0; step < 5; step++) {
      job.compute(10, 16, 10).barrier();
    }

    TimeSplit split = split(job, false);

    assertThat(split.traced()).isFalse();
    assertThat(ms(split, RankTime::waitNs)).containsExactly(30L, 0L, 30L);
    assertThat(split.imbalanceNs()).isCloseTo(20.0 * MS, within(1.0));
  }

  @Test
  void randomProgramsWaitAsTheirModelSaysInOneWindowOrMany() {
    Random random = new Random(7);
    Program job = Program.onOneHost(5).communicator(1, 0, 2, 4);
    for (int step = 0; step < 4000; step++) {
      job.compute(random.longs(5, 1, 9).toArray());
      int from = random.nextInt(5);
      switch (random.nextInt(5)) {
        case 0 -> job.barrier();
        case 1 -> job.allreduce(1, 0, 2, 4);
        case 2 -> job.write(random.longs(5, 1, 4).toArray());
        default ->
            job.send(from, (from + 1 + random.nextInt(4)) % 5, random.nextBoolean() ? 8 : LARGE);
      }
    }
    try (Dataset data = TestRuns.open(folder, job.rows(true))) {
      Job whole = Job.all(data).get(0);
      TimeSplit one = TimeSplit.of(data, whole);
      TimeSplit many = TracedSplit.of(data, whole, Coverage.of(data, whole), 1000);
      for (TimeSplit split : List.of(one, many)) {
        assertThat(ms(split, RankTime::waitNs))
            .isEqualTo(Arrays.stream(job.waitedMs).boxed().toList());
        assertThat(ms(split, RankTime::totalNs))
            .isEqualTo(ms(split, time -> (double) time.rank().durationNs()));
        double waitedNs = (double) Arrays.stream(job.waitedMs).sum() * MS;
        assertThat(split.delays().stream().mapToDouble(Delay::causedNs).sum())
            .isCloseTo(waitedNs, within(waitedNs / 1000));
      }
      assertThat(many.imbalanceNs()).isCloseTo(one.imbalanceNs(), within(1.0));
      assertThat(many.transfers()).hasSameSizeAs(one.transfers());
    }
  }

  private TimeSplit split(Program job, boolean traced) {
    try (Dataset data = TestRuns.open(folder, job.rows(traced))) {
      return TimeSplit.of(data, Job.all(data).get(0));
    }
  }

  private static List<Long> ms(TimeSplit split, ToDoubleFunction<RankTime> part) {
    return split.ranks().stream().map(time -> Math.round(part.applyAsDouble(time) / MS)).toList();
  }

  private static List<String> delays(TimeSplit split) {
    return split.delays().stream()
        .map(
            one ->
                "%d %s %s %d"
                    .formatted(
                        one.rank().rank(),
                        one.activity().label(),
                        one.place(),
                        Math.round(one.causedNs() / MS)))
        .toList();
  }
}
