package weft.diagnose.network;

import java.util.List;
import java.util.Optional;
import weft.diagnose.rule.Subject;
import weft.diagnose.rule.Words;
import weft.diagnose.time.Transfer;

/** Finds congestion that lasts the whole run, by how long small messages take. */
final class Queueing {
  /** What a hop between two hosts of a cluster takes at worst, over TCP and with a slow wake-up. */
  private static final double FREE_HOP_NS = 200_000;

  /** Ten times that is a queue. */
  private static final double QUEUED_HOP_NS = 10 * FREE_HOP_NS;

  /** A queue often stands in one direction only, so half of the messages miss it. */
  private static final double QUEUED_QUANTILE = 0.75;

  private static final double BEST_RATE_QUANTILE = 0.95;
  private static final int LEAST_MESSAGES = 16;

  private Queueing() {}

  static Optional<Slowdown> find(Subject subject, List<Transfer> transfers) {
    // A message that arrived before its receive was posted does not show how long it took.
    List<Transfer> awaited =
        transfers.stream()
            .filter(one -> one.timed() && one.postedNs() <= one.sentNs() + FREE_HOP_NS)
            .toList();
    List<Transfer> small =
        awaited.stream().filter(one -> one.bytes() <= Transfers.SMALL_BYTES).toList();
    if (Transfers.onOneHost(subject) || small.size() < LEAST_MESSAGES) {
      return Optional.empty();
    }
    double hopNs =
        Transfers.quantile(small, one -> one.durationNs() / hops(subject, one), QUEUED_QUANTILE);
    if (hopNs < QUEUED_HOP_NS) {
      return Optional.empty();
    }
    double nsPerByte = bestNsPerByte(awaited);
    double lostNs = 0;
    for (Transfer one : transfers) {
      boolean isSmall = one.bytes() <= Transfers.SMALL_BYTES;
      double freeNs = hops(subject, one) * (FREE_HOP_NS + (isSmall ? 0 : nsPerByte * one.bytes()));
      lostNs += one.costNs() * Math.max(0, 1 - freeNs / Math.max(1, one.durationNs()));
    }
    String evidence =
        ("A quarter of the small messages took %s or more from host to host, as in %s. Without a"
                + " queue on the way, they take under %s.")
            .formatted(Words.time(hopNs), Transfers.costliestPlace(small), Words.time(FREE_HOP_NS));
    return Optional.of(
        new Slowdown(
            Slowdown.Basis.QUEUEING,
            Stretches.of(Transfers.range(transfers)),
            subject.perRank(lostNs),
            evidence));
  }

  /** A collective goes through a tree. */
  private static double hops(Subject subject, Transfer transfer) {
    int ranks = subject.job().ranks().size();
    return transfer.src() == null ? Math.max(1, Math.ceil(Math.log(ranks) / Math.log(2))) : 1;
  }

  /** Infinite if no message shows it, so that only small ones count as slow. */
  private static double bestNsPerByte(List<Transfer> awaited) {
    List<Transfer> larger =
        awaited.stream().filter(one -> one.bytes() > Transfers.SMALL_BYTES).toList();
    return larger.isEmpty()
        ? Double.POSITIVE_INFINITY
        : Transfers.quantile(
            larger, one -> (double) one.durationNs() / one.bytes(), 1 - BEST_RATE_QUANTILE);
  }
}
