package weft.diagnose.compute;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import weft.diagnose.time.Place;
import weft.diagnose.time.Rank;
import weft.diagnose.time.TimeSplit;
import weft.diagnose.time.Transfer;

/** A rank that loses its CPU within MPI holds up its partners, and that looks like transfer. */
final class Stalls {
  /** A rival keeps the CPU for about a millisecond, which the messages of one call share. */
  private static final double LEAST_STALL_NS = 100_000;

  private record Kind(Place place, int sizeClass) {}

  private Stalls() {}

  /**
   * What transfers with these ranks took beyond their like, and the waits that followed, summed
   * over all ranks.
   *
   * @param queuedShare of the mean rank's time, which is its own queueing and no wait
   */
  static double ns(TimeSplit split, Set<Rank> starved, double queuedShare) {
    Map<Kind, List<Transfer>> kinds = new HashMap<>();
    for (Transfer one : split.transfers()) {
      Kind kind = new Kind(one.place(), Long.numberOfLeadingZeros(one.bytes()));
      kinds.computeIfAbsent(kind, first -> new ArrayList<>()).add(one);
    }
    double sumNs = 0;
    for (List<Transfer> alike : kinds.values()) {
      alike.sort(Comparator.comparingDouble(Transfer::blockedNs));
      double usualNs = alike.get(alike.size() / 10).blockedNs();
      for (Transfer one : alike) {
        boolean exposed =
            one.src() == null || starved.contains(one.src()) || starved.contains(one.dst());
        if (exposed && one.blockedNs() - usualNs > LEAST_STALL_NS) {
          sumNs +=
              one.weight() * ((1 - queuedShare) * (one.blockedNs() - usualNs) + one.causedNs());
        }
      }
    }
    return sumNs;
  }
}
