package weft.diagnose.time;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Keeps all transfers of a short run, and of a long one the costly ones and some stretches. */
final class TransferSample {
  /** Each of the two kinds is kept up to about this number. */
  private static final int ROOM = 200_000;

  /** A stretch should hold several steps of every rank. */
  private static final int CALLS_PER_RANK_AND_STRETCH = 64;

  private static final int LEAST_STRETCHES = 32;

  /** A transfer's part of the calls that carried it. */
  static final class Share {
    double blockedNs;
    double causedNs;

    void add(Timeline line, int first, int second, double load) {
      add(line, first, load);
      if (second != first) {
        add(line, second, load);
      }
    }

    private void add(Timeline line, int call, double load) {
      if (call != Trace.NONE) {
        blockedNs += line.ns(Part.TRANSFER, call) * load / line.load[call];
        causedNs += line.causedNs[call] * load / line.load[call];
      }
    }
  }

  private final Trace trace;
  private final List<Transfer> kept = new ArrayList<>();

  /** One stretch in so many is kept. */
  private final long stride;

  private final long callsPerStretch;
  private final double costlyNs;

  TransferSample(Trace trace, long calls) {
    this.trace = trace;
    List<Rank> ranks = trace.job.ranks();
    stride = 1 + trace.transfers() / ROOM;
    callsPerStretch =
        Math.min(
            (long) CALLS_PER_RANK_AND_STRETCH * ranks.size(), calls / stride / LEAST_STRETCHES);
    costlyNs = ranks.stream().mapToDouble(Rank::durationNs).sum() / ROOM;
  }

  /** How many a transfer would stand for, or zero if it is left out. */
  double weight(long ns, Share share) {
    if (stride == 1 || share.blockedNs + share.causedNs >= costlyNs) {
      return 1;
    }
    return trace.windows.stretch(ns, callsPerStretch) % stride == stride / 2 ? (double) stride : 0;
  }

  Rank rank(Timeline line) {
    return trace.job.ranks().get(line.rank);
  }

  void add(Transfer transfer) {
    kept.add(transfer);
  }

  List<Transfer> list() {
    kept.sort(Comparator.comparingLong(Transfer::startNs));
    return List.copyOf(kept);
  }
}
