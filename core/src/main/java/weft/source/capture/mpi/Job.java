package weft.source.capture.mpi;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import weft.source.capture.transport.Address;

/** Tracks that are taken to belong to one MPI world. */
final class Job {
  private record RankPair(int sender, int receiver) {}

  // No job starts this soon after another has ended.
  private static final long MIN_LAUNCH_NS = 100_000_000;

  private final Protocol protocol;
  private final List<Track> tracks = new ArrayList<>();
  private final Set<Address> addresses = new HashSet<>();
  private final Map<Integer, Peer> ranks = new HashMap<>();
  private final Set<RankPair> pairs = new HashSet<>();
  private Job parent = this;
  private int jobId = Peer.NO_JOB;
  private long startNs = Long.MAX_VALUE;
  private long endNs = Long.MIN_VALUE;

  Job(Protocol protocol) {
    this.protocol = protocol;
  }

  void add(Track track) {
    tracks.add(track);
    startNs = Math.min(startNs, track.startNs());
    endNs = Math.max(endNs, track.endNs());
    add(track.sender());
    add(track.receiver());
    if (track.sender().hasRank() && track.receiver().hasRank()) {
      pairs.add(new RankPair(track.sender().rank(), track.receiver().rank()));
    }
  }

  /** Takes note of what is now known of one of its processes. */
  void add(Peer process) {
    addresses.add(process.address());
    if (process.hasRank()) {
      ranks.putIfAbsent(process.rank(), process);
    }
    if (process.jobId() != Peer.NO_JOB) {
      jobId = process.jobId();
    }
  }

  /** The job that this one has become part of; itself at first. */
  Job root() {
    Job root = this;
    while (root.parent != root) {
      root = root.parent;
    }
    return root;
  }

  /** Makes one job of the two and returns it. The smaller is copied into the larger. */
  Job merge(Job other) {
    if (other.tracks.size() > tracks.size()) {
      return other.merge(this);
    }
    other.tracks.forEach(this::add);
    other.tracks.clear();
    other.parent = this;
    return this;
  }

  /** Whether nothing shows the two to be different jobs. */
  boolean mayBe(Job other) {
    if (other.tracks.size() < tracks.size()) {
      return other.mayBe(this);
    }
    boolean bothNamed = jobId != Peer.NO_JOB && other.jobId != Peer.NO_JOB;
    if (protocol != other.protocol || (bothNamed && jobId != other.jobId)) {
      return false;
    }
    for (Peer process : ranks.values()) {
      if (!process.mayBe(other.ranks.getOrDefault(process.rank(), process))) {
        return false;
      }
    }
    // Two ranks stay connected while their job runs.
    return bothNamed || isContemporary(other) || Collections.disjoint(other.pairs, pairs);
  }

  boolean isContemporary(Job other) {
    boolean idle = startNs > endNs || other.startNs > other.endNs;
    return idle || Math.max(startNs, other.startNs) - Math.min(endNs, other.endNs) < MIN_LAUNCH_NS;
  }

  boolean sharesIdWith(Job other) {
    return jobId != Peer.NO_JOB && jobId == other.jobId;
  }

  List<Track> tracks() {
    return tracks;
  }

  Set<Address> addresses() {
    return addresses;
  }

  /** The addresses with more than one rank. */
  List<Address> sharedAddresses() {
    Set<Address> seen = new HashSet<>();
    return ranks.values().stream().map(Peer::address).filter(each -> !seen.add(each)).toList();
  }

  /** The world ranks of the processes, as they were when added. */
  Set<Integer> ranks() {
    return ranks.keySet();
  }

  long startNs() {
    return startNs;
  }
}
