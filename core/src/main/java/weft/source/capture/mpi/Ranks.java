package weft.source.capture.mpi;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import weft.source.capture.transport.Address;

/**
 * Finds, within one job, the world ranks of the ends that neither the setup nor their own envelopes
 * name. An end stays unknown unless the evidence leaves one answer.
 */
final class Ranks {
  private record Place(int context, int rank) {}

  private record Sighting(Place place, Peer process) {}

  private record Local(Address address, int number) {}

  // MPICH's tag word has the rank 12 bits above where Open MPI's has it.
  private static final int FOREIGN_RANK_STEP = 1 << 12;

  private static final int MIN_WITNESSES = 2;

  private final Job job;
  private final List<Peer> ends = new ArrayList<>();
  private final List<Sighting> sightings = new ArrayList<>();

  private Ranks(Job job) {
    this.job = job;
    for (Track track : job.tracks()) {
      ends.add(track.sender());
      ends.add(track.receiver());
      Reading verdict = track.verdict();
      if (verdict != null) {
        for (long membership : verdict.memberships().toLongArray()) {
          Place place = new Place((int) (membership >>> Integer.SIZE), (int) membership);
          sightings.add(new Sighting(place, track.sender()));
        }
      }
    }
  }

  /** Returns how many ranks it took from a communicator other than the world. */
  static int resolve(Job job) {
    Ranks ranks = new Ranks(job);
    ranks.joinEqualRanks();
    ranks.joinEqualPlaces();
    if (ranks.hasOneProcessPerAddress()) {
      ranks.joinByAddress();
    }
    int inferred = ranks.copyFromWorldOrder();
    ranks.joinEqualRanks();
    if (inferred > 0 && ranks.hasOneProcessPerAddress()) {
      ranks.joinByAddress();
    }
    return inferred;
  }

  /** False if the ranks show that another library than Open MPI wrote the tag words. */
  static boolean arePlausible(Job job) {
    return job.ranks().stream().anyMatch(rank -> rank % FOREIGN_RANK_STEP != 0)
        || job.ranks().equals(Set.of(0));
  }

  private void joinEqualRanks() {
    Map<Local, Peer> byRank = new HashMap<>();
    for (Peer end : ends) {
      if (end.hasRank()) {
        byRank.computeIfAbsent(new Local(end.address(), end.rank()), first -> end).join(end);
      }
    }
  }

  /** Two ends with the same rank in the same communicator are one process. */
  private void joinEqualPlaces() {
    Set<Integer> ambiguous = ambiguousContexts();
    Map<Place, Peer> holders = new HashMap<>();
    for (Sighting seen : sightings) {
      if (!ambiguous.contains(seen.place().context())) {
        holders.computeIfAbsent(seen.place(), first -> seen.process()).join(seen.process());
      }
    }
  }

  /** Many programs work on a copy of the world, and use the world itself only to make it. */
  private int copyFromWorldOrder() {
    Set<Integer> unlike = ambiguousContexts();
    Map<Integer, Set<Integer>> witnesses = new HashMap<>();
    for (Sighting seen : sightings) {
      Place place = seen.place();
      if (seen.process().rank() == place.rank()) {
        witnesses.computeIfAbsent(place.context(), first -> new HashSet<>()).add(place.rank());
      } else if (seen.process().hasRank() || job.ranks().contains(place.rank())) {
        unlike.add(place.context());
      }
    }
    int inferred = 0;
    for (Sighting seen : sightings) {
      Place place = seen.place();
      if (!seen.process().hasRank()
          && !unlike.contains(place.context())
          && !job.ranks().contains(place.rank())
          && witnesses.getOrDefault(place.context(), Set.of()).size() >= MIN_WITNESSES) {
        seen.process().claimRank(place.rank());
        job.add(seen.process());
        inferred++;
      }
    }
    return inferred;
  }

  /** Contexts that stand for several communicators: the parts of a split, or one after another. */
  private Set<Integer> ambiguousContexts() {
    record Member(Peer process, int context) {}
    Set<Integer> ambiguous = new HashSet<>();
    Map<Place, Peer> holders = new HashMap<>();
    Map<Member, Place> places = new HashMap<>();
    for (Sighting seen : sightings) {
      Peer process = seen.process();
      Place place = seen.place();
      Peer holder = holders.computeIfAbsent(place, first -> process);
      Place held =
          places.computeIfAbsent(new Member(process.root(), place.context()), first -> place);
      if (!holder.mayBe(process) || !held.equals(place)) {
        ambiguous.add(place.context());
      }
      if (process.hasRank()) {
        holders.put(place, process);
      }
    }
    return ambiguous;
  }

  /**
   * Silent processes leave no sign but a gap in the ranks: in a ring with two ranks on each node,
   * only the odd ones send over the wire. So there must also be an address for every rank.
   */
  private boolean hasOneProcessPerAddress() {
    int addresses = job.addresses().size();
    if (job.ranks().isEmpty() || Collections.max(job.ranks()) >= addresses) {
      return false;
    }
    Map<Address, Peer> named = new HashMap<>();
    for (Peer end : ends) {
      if ((end.hasRank() || end.hasUuid())
          && !named.computeIfAbsent(end.address(), first -> end).mayBe(end)) {
        return false;
      }
    }
    Map<Local, Sighting> firstSeen = new HashMap<>();
    for (Sighting seen : sightings) {
      Local key = new Local(seen.process().address(), seen.place().context());
      Sighting other = firstSeen.computeIfAbsent(key, first -> seen);
      boolean neighbours =
          !other.place().equals(seen.place()) && other.process().root() != seen.process().root();
      if (neighbours || seen.place().rank() >= addresses) {
        return false;
      }
    }
    return true;
  }

  private void joinByAddress() {
    Map<Address, Peer> owners = new HashMap<>();
    ends.forEach(end -> owners.computeIfAbsent(end.address(), first -> end).join(end));
  }
}
