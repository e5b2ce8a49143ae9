package weft.merge;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.merge.SyntheticJob.DURATION;
import static weft.merge.SyntheticJob.HOUR;
import static weft.merge.SyntheticJob.LATENCY;
import static weft.merge.SyntheticJob.MS;
import static weft.merge.SyntheticJob.S;
import static weft.merge.SyntheticJob.US;
import static weft.merge.SyntheticJob.steps;

import java.nio.file.Path;
import java.util.Random;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class AlignmentTest {
  @TempDir Path scratch;

  @ParameterizedTest
  @CsvSource({
    "10000, 0",
    "-10000, 0",
    "0, 20",
    "5000000, -80",
    "-7200000000000, 300",
    "-1700000000000000000, 1"
  })
  void findsOffsetAndDriftFromMessagesBothWays(long offsetNs, double ppm) {
    SyntheticJob job = new SyntheticJob(scratch, 2);
    job.clock(1, offsetNs, ppm);
    exchangeWithNeighbours(job, 2000);
    assertAlignedWithin(job, LATENCY);
    assertThat(job.shiftNs(0, S)).isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 32, 512})
  void alignsAChainOfNeighbours(int hosts) {
    SyntheticJob job = new SyntheticJob(scratch, hosts);
    job.scatterClocks();
    job.initAndFinalize();
    exchangeWithNeighbours(job, 200);
    assertAlignedWithin(job, (long) (2 * LATENCY * Math.sqrt(hosts)));
  }

  @ParameterizedTest
  @CsvSource({"3, false", "64, false", "64, true", "512, true"})
  void alignsARingThatRunsOneWay(int hosts, boolean withInit) {
    SyntheticJob job = new SyntheticJob(scratch, hosts);
    job.scatterClocks();
    if (withInit) {
      job.initAndFinalize();
    }
    passAroundRing(job, 300);
    assertAlignedWithin(job, (long) (2 * LATENCY * Math.sqrt(hosts)));
  }

  @Test
  void alignsHostsThatAllTalkToEachOtherSeldom() {
    SyntheticJob job = new SyntheticJob(scratch, 128);
    job.scatterClocks();
    for (int i = 0; i < 100_000; i++) {
      job.message(job.random.nextInt(128), job.random.nextInt(128), i * (DURATION / 100_000));
    }
    assertAlignedWithin(job, 50 * US);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 512})
  void alignsByBarriersAloneDespiteLongWaits(int hosts) {
    SyntheticJob job = new SyntheticJob(scratch, hosts);
    job.scatterClocks();
    job.clock(1, -HOUR, 30);
    steps(200).forEach(time -> job.barrier(time, 20 * MS, 3 * US));
    assertAlignedWithin(job, 10 * US);
  }

  @Test
  void alignsByBroadcastsFromChangingRoots() {
    SyntheticJob job = new SyntheticJob(scratch, 8);
    job.scatterClocks();
    steps(1000).forEach(time -> job.broadcast(job.random.nextInt(8), time));
    assertAlignedWithin(job, 2 * LATENCY);
  }

  @Test
  void alignsByInitAndFinalizeAlone() {
    SyntheticJob job = new SyntheticJob(scratch, 4);
    job.clock(1, HOUR, 0);
    job.clock(2, -3 * S, 5);
    job.initAndFinalize();
    assertAlignedWithin(job, 3 * MS);
  }

  @Test
  void leavesClocksAloneWhenNothingIsOutOfOrder() {
    SyntheticJob job = new SyntheticJob(scratch, 2);
    job.clock(1, LATENCY / 2, 0);
    exchangeWithNeighbours(job, 100);
    job.align();
    assertThat(steps(10).map(time -> job.shiftNs(1, time))).containsOnly(0L);
  }

  @Test
  void shiftsOnlyTheHostThatIsWrong() {
    SyntheticJob job = new SyntheticJob(scratch, 16);
    job.clock(5, HOUR, 10);
    exchangeWithNeighbours(job, 500);
    assertAlignedWithin(job, LATENCY);
    for (int host = 0; host < 16; host++) {
      assertThat(job.shiftNs(host, 10 * S) != 0).as("host %d moved", host).isEqualTo(host == 5);
    }
  }

  @Test
  void followsOneWayTrafficToWithinItsLatency() {
    SyntheticJob job = new SyntheticJob(scratch, 2);
    job.clock(1, -5 * S, -40);
    steps(2000).forEach(time -> job.message(0, 1, time));
    assertAlignedWithin(job, 2 * LATENCY);
  }

  @Test
  void movesNoFurtherThanWeakEvidenceDemands() {
    SyntheticJob job = new SyntheticJob(scratch, 3);
    job.clock(1, -MS, 0);
    job.clock(2, HOUR, 0);
    job.message(0, 1, 0, LATENCY);
    job.message(1, 0, S, 20 * S);
    job.align();
    assertThat(job.shiftNs(1, 0)).isBetween(MS - LATENCY, MS + 100 * US);
    assertThat(job.shiftNs(2, 0)).as("a host with no evidence").isZero();
    assertThat(job.rows.warnings).isEmpty();
  }

  @Test
  void doesNotTakeAGrowingQueueForDrift() {
    SyntheticJob job = new SyntheticJob(scratch, 2);
    job.clock(1, -S, 0);
    steps(1000).forEach(time -> job.message(0, 1, time, LATENCY + time / 10));
    assertAlignedWithin(job, 2 * LATENCY);
  }

  @ParameterizedTest
  @CsvSource({"2, 20000", "2, 100", "16, 2000"})
  void bendsWhereAClockIsSlewed(int hosts, int steps) {
    SyntheticJob job = new SyntheticJob(scratch, hosts);
    job.scatterClocks();
    job.clock(1, slewed(HOUR, 30 * S));
    exchangeWithNeighbours(job, steps);
    assertAlignedWithin(job, steps > 1000 ? 20 * US : MS);
    assertThat(steps(100_000).map(time -> job.aligned(1, job.local(1, time))).toArray()).isSorted();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void bendsEveryClockOfAWanderingRing(boolean bothWays) {
    SyntheticJob job = new SyntheticJob(scratch, 24);
    for (int host = 0; host < job.hosts; host++) {
      double phase = job.random.nextDouble(7);
      long offsetNs = job.random.nextLong(S);
      job.clock(host, time -> offsetNs + (long) (200 * US * Math.sin(phase + time / 1e10)));
    }
    job.initAndFinalize();
    if (bothWays) {
      exchangeWithNeighbours(job, 2000);
    } else {
      passAroundRing(job, 2000);
    }
    assertAlignedWithin(job, job.hosts * LATENCY);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void ordersEveryMessageOfAnArbitraryJobByItsClockMaps(int seed) {
    Random random = new Random(seed);
    SyntheticJob job = new SyntheticJob(scratch, 2 + random.nextInt(1 << random.nextInt(6)));
    job.scatterClocks();
    for (int i = random.nextInt(4); i > 0; i--) {
      job.clock(random.nextInt(job.hosts), slewed(random.nextLong(S), random.nextLong(DURATION)));
    }
    if (random.nextBoolean()) {
      job.initAndFinalize();
    }
    int reach = 1 + random.nextInt(job.hosts);
    boolean inBursts = random.nextBoolean();
    for (int i = 1 << random.nextInt(15); i > 0; i--) {
      long time =
          inBursts ? random.nextLong(7) * 14 * S + random.nextLong(MS) : random.nextLong(DURATION);
      int src = random.nextInt(job.hosts);
      job.message(src, (src + 1 + random.nextInt(reach)) % job.hosts, time);
      if (random.nextInt(500) == 0) {
        job.barrier(time, MS, 5 * US);
      }
    }
    job.align();
    assertThat(job.rows.warnings).isEmpty();
  }

  static IntStream seeds() {
    return IntStream.range(0, 100);
  }

  @Test
  void clampsAnImpossibleMessageAndKeepsTheClocksTrue() {
    SyntheticJob job = new SyntheticJob(scratch, 2);
    job.clock(1, HOUR, 20);
    exchangeWithNeighbours(job, 1000);
    job.message(0, 1, 50 * S, -10 * S);
    job.align();
    assertThat(job.rows.warnings).singleElement().asString().startsWith("1 message would");
    assertThat(job.rows.messages).allMatch(row -> row.recvNs() >= row.sendNs());
    assertThat(job.worstErrorNs()).isLessThan(LATENCY);
  }

  /** NTP at its fastest: 500 ppm for 20 seconds. */
  private static LongUnaryOperator slewed(long offsetNs, long from) {
    return time -> offsetNs + Math.max(0, Math.min(20 * S, time - from)) / 2000;
  }

  private static void exchangeWithNeighbours(SyntheticJob job, int steps) {
    for (long time : steps(steps).toArray()) {
      for (int host = 1; host < job.hosts; host++) {
        job.message(host - 1, host, time);
        job.message(host, host - 1, time);
      }
    }
  }

  private static void passAroundRing(SyntheticJob job, int steps) {
    for (long time : steps(steps).toArray()) {
      for (int host = 0; host < job.hosts; host++) {
        job.message(host, (host + 1) % job.hosts, time);
      }
    }
  }

  /** No warning means that the clock maps alone put every message in order. */
  private static void assertAlignedWithin(SyntheticJob job, long toleranceNs) {
    job.align();
    assertThat(job.rows.warnings).isEmpty();
    assertThat(job.rows.messages).allMatch(row -> row.recvNs() >= row.sendNs());
    assertThat(job.worstErrorNs()).isLessThanOrEqualTo(toleranceNs);
  }
}
