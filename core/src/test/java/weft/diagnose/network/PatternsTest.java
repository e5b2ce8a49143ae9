package weft.diagnose.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static weft.diagnose.network.SyntheticJob.MS;
import static weft.diagnose.network.SyntheticJob.US;

import java.nio.file.Path;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.diagnose.rule.Cause;
import weft.diagnose.rule.Finding;
import weft.table.CallRow;

/** Ways of sending and receiving that cost a job time on a sound network. */
class PatternsTest {
  private static final long BYTES = 1_000_000;
  private static final int STEPS = 20;

  @TempDir Path folder;

  /** Each sender's message has the receiver's link for 1 ms. */
  private static SyntheticJob allTo(int ranks, IntPredicate receives) {
    SyntheticJob job = new SyntheticJob(ranks, 1);
    for (int step = 0; step < STEPS; step++) {
      CallRow[] calls = new CallRow[ranks];
      for (int rank = 0; rank < ranks; rank++) {
        job.compute(rank, 5 * MS);
        calls[rank] = job.call(rank, "MPI_Sendrecv", (ranks - 1) * MS, BYTES);
      }
      for (int dst : IntStream.range(0, ranks).filter(receives).toArray()) {
        IntStream.range(0, ranks)
            .filter(src -> src != dst)
            .forEach(src -> job.message(calls[src], calls[dst], BYTES));
      }
      job.barrier();
    }
    return job;
  }

  @Test
  void blamesIncastOnTheReceiver() {
    Finding finding = allTo(6, rank -> rank == 4).diagnose(folder).only(Cause.INCAST);

    assertThat(finding.ranks()).containsExactly(4);
    assertThat(finding.hosts()).containsExactly("n4");
    assertThat(finding.lostNs()).isCloseTo(STEPS * 4e6, withinPercentage(1));
  }

  @Test
  void takesNoAllToAllForIncast() {
    assertThat(allTo(6, rank -> true).diagnose(folder).findings()).isEmpty();
  }

  @Test
  void findsIncastInAGather() {
    SyntheticJob job = new SyntheticJob(6, 1);
    for (int step = 0; step < STEPS; step++) {
      for (int rank = 0; rank < 6; rank++) {
        job.compute(rank, 5 * MS);
        job.call(rank, "MPI_Gather", 5 * MS, BYTES);
      }
    }

    Finding finding = job.diagnose(folder).only(Cause.INCAST);

    assertThat(finding.ranks()).containsExactly(0);
    assertThat(finding.lostNs()).isCloseTo(STEPS * 4e6, withinPercentage(1));
  }

  @Test
  void findsSmallMessagesInATraceAndInTotals() {
    SyntheticJob job = new SyntheticJob(2, 1).ring(500, 20 * US, 8, (step, dst) -> 10 * US);

    Finding traced = job.diagnose(folder.resolve("trace")).only(Cause.SMALL_MESSAGES);
    Finding summed = job.inProfileMode().diagnose(folder).only(Cause.SMALL_MESSAGES);

    assertThat(traced.lostNs()).isCloseTo(500 * 10e3, withinPercentage(1));
    assertThat(summed.lostNs()).isCloseTo(500 * 10e3, withinPercentage(1));
    assertThat(traced.evidence()).contains("MPI_Sendrecv in step (a.c:7)");
  }

  @Test
  void findsReceivesThatSearchAPile() {
    SyntheticJob job = new SyntheticJob(2, 1);
    int pile = 200;
    List<CallRow> sends =
        IntStream.range(0, pile).mapToObj(at -> job.call(0, "MPI_Send", 1, 8)).toList();
    job.compute(0, MS);
    job.compute(1, MS);
    for (int at = pile - 1; at >= 0; at--) {
      job.message(sends.get(at), job.call(1, "MPI_Recv", 50L * at + 1, 8), 8);
    }
    job.barrier();

    Finding finding = job.diagnose(folder).only(Cause.UNEXPECTED_MESSAGES);

    assertThat(finding.ranks()).containsExactly(1);
    assertThat(finding.lostNs()).isCloseTo(50.0 * pile * (pile - 1) / 2, withinPercentage(3));
    assertThat(finding.evidence()).contains("up to 199 others");
  }

  /** Rank 1 computes for 4 ms before it receives, and rank 0 for so long after it has sent. */
  private static SyntheticJob lateReceiver(long sendersWorkNs) {
    SyntheticJob job = new SyntheticJob(2, 1);
    for (int step = 0; step < STEPS; step++) {
      job.compute(1, 4 * MS);
      job.message(
          job.call(0, "MPI_Send", 4 * MS + US, BYTES), job.call(1, "MPI_Recv", US, BYTES), BYTES);
      job.compute(0, sendersWorkNs);
      job.barrier();
    }
    return job;
  }

  @Test
  void blamesALateReceiveIfAllHaveTheSameWork() {
    Finding finding = lateReceiver(4 * MS).diagnose(folder).only(Cause.UNEXPECTED_MESSAGES);

    assertThat(finding.ranks()).containsExactly(1);
    assertThat(finding.lostNs()).isCloseTo(STEPS * 4e6, withinPercentage(1));
  }

  @Test
  void leavesAReceiverWithMoreWorkToTheOtherRules() {
    assertThat(lateReceiver(0).diagnose(folder).findings())
        .isNotEmpty()
        .noneMatch(finding -> finding.cause() == Cause.UNEXPECTED_MESSAGES);
  }
}
