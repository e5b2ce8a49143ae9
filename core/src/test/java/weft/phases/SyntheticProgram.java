package weft.phases;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import weft.run.TestRuns;
import weft.table.MessageRow;
import weft.table.Row;

/**
 * Plays a made-up MPI program and keeps the truth about its phases. Sends are eager, so a rank
 * waits only for what it receives, and ranks stall at random: they run ahead of each other.
 */
final class SyntheticProgram {
  private static final int BARRIER_TAG = -16;
  private static final int ALLREDUCE_TAG = -12;

  /** One occurrence, with the observable messages that carry its data. */
  record Truth(String pattern, String shape, long messages, long firstNs, long lastNs) {}

  final int ranks;
  private final int perAdapter;
  private final Random random;
  private final long[] clockNs;
  private final List<Send> sends = new ArrayList<>();
  private final List<Truth> truth = new ArrayList<>();
  private int phaseStart;

  SyntheticProgram(int ranks, int perAdapter, long seed) {
    this.ranks = ranks;
    this.perAdapter = perAdapter;
    random = new Random(seed);
    clockNs = new long[ranks];
  }

  /** Each rank sends to its peer, unless that is negative or itself, and waits for its messages. */
  void step(IntUnaryOperator peer, long bytes, int tag) {
    long[] arrivalNs = new long[ranks];
    for (int src = 0; src < ranks; src++) {
      int dst = peer.applyAsInt(src);
      if (dst >= 0 && dst != src) {
        clockNs[src] += 200 + random.nextInt(400) + (random.nextInt(50) == 0 ? 20_000 : 0);
        arrivalNs[dst] = Math.max(arrivalNs[dst], clockNs[src] + 1000 + bytes / 10);
        if (src / perAdapter != dst / perAdapter) {
          Send.Role role =
              tag == BARRIER_TAG ? Send.Role.NONE : tag < 0 ? Send.Role.SMALL : Send.Role.DATA;
          sends.add(
              new Send(src, dst, clockNs[src], clockNs[src], 1, 1, bytes, tag, tag < 0, role));
        }
      }
    }
    Arrays.setAll(clockNs, rank -> Math.max(clockNs[rank], arrivalNs[rank]));
  }

  void shift(int by, long bytes, int tag) {
    step(rank -> Math.floorMod(rank + by, ranks), bytes, tag);
  }

  void compute(long ns) {
    Arrays.setAll(clockNs, rank -> clockNs[rank] + ns + random.nextLong(ns / 10 + 1));
  }

  void barrier() {
    for (int by = 1; by < ranks; by *= 2) {
      shift(by, 0, BARRIER_TAG);
    }
  }

  void allreduce() {
    for (int by = 1; by < ranks; by *= 2) {
      shift(by, 8, ALLREDUCE_TAG);
    }
  }

  /** 100 rounds of a ring, 20 of an all-to-all and 5 of a gather, with no pause and one tag. */
  void ringExchangeGather() {
    ringExchangeGather(100, 20, 5, 6000);
  }

  /** The ring's messages have 1,000 bytes. */
  void ringExchangeGather(int rings, int exchanges, int gathers, long bytes) {
    for (int i = 0; i < rings; i++) {
      shift(1, 1000, 0);
    }
    endPhase("ring", "shift 1");
    for (int i = 0; i < exchanges * (ranks - 1); i++) {
      shift(1 + i % (ranks - 1), bytes, 0);
    }
    endPhase("all-to-all", ranks + " ranks");
    for (int i = 0; i < gathers; i++) {
      step(rank -> 0, bytes, 0);
    }
    endPhase("all-to-one", "root 0");
  }

  /** Notes that the data sent since the last such call was one phase. */
  void endPhase(String pattern, String shape) {
    var times =
        sends.subList(phaseStart, sends.size()).stream()
            .filter(send -> send.role() == Send.Role.DATA)
            .mapToLong(Send::timeNs)
            .summaryStatistics();
    truth.add(new Truth(pattern, shape, times.getCount(), times.getMin(), times.getMax()));
    phaseStart = sends.size();
  }

  List<Truth> truth() {
    return truth;
  }

  Sends sends() {
    BitSet all = new BitSet();
    all.set(0, ranks);
    Parties parties =
        new Parties(
            IntStream.range(0, ranks).mapToObj(String::valueOf).toList(),
            IntStream.range(0, ranks).map(rank -> rank / perAdapter).toArray(),
            all,
            Parties.ABSENT);
    return new Sends(
        parties, sends.stream().sorted(Comparator.comparingLong(Send::timeNs)).toList());
  }

  /** As a capture of the job would have them, with endpoint ids from {@code firstId}. */
  List<Row> rows(String job, int firstId) {
    List<Row> rows = new ArrayList<>();
    for (int rank = 0; rank < ranks; rank++) {
      rows.add(TestRuns.captured(firstId + rank, job, rank, "node" + rank / perAdapter));
    }
    for (Send send : sends) {
      String kind = send.collective() ? "collective" : "p2p";
      rows.add(
          new MessageRow(
              firstId + send.src(),
              firstId + send.dst(),
              send.timeNs(),
              null,
              1,
              send.bytes(),
              send.tag(),
              null,
              kind,
              "wire",
              null,
              null,
              null,
              null));
    }
    return rows;
  }
}
