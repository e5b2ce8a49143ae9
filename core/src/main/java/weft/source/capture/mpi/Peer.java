package weft.source.capture.mpi;

import weft.source.capture.transport.Address;

/**
 * The process at one end of a flow. Ends that prove to be one process are joined, and then share
 * what is known of it.
 */
final class Peer {
  static final int NO_RANK = -1;
  static final int NO_JOB = 0;
  static final long NO_UUID = 0;

  private static final int NO_PID = 0;
  private static final int MAX_RANKS = 1 << 22;

  private final Address address;
  private Peer parent = this;
  private int rank = NO_RANK;
  private int jobId = NO_JOB;
  private long uuid = NO_UUID;
  private int pid = NO_PID;
  private boolean retired;

  Peer(Address address) {
    this.address = address;
  }

  static boolean isRank(int rank) {
    return rank >= 0 && rank < MAX_RANKS;
  }

  /** The one object that stands for all that were joined. */
  Peer root() {
    Peer root = this;
    while (root.parent != root) {
      root.parent = root.parent.parent;
      root = root.parent;
    }
    return root;
  }

  boolean mayBe(Peer other) {
    Peer a = root();
    Peer b = other.root();
    return a.address.equals(b.address)
        && agree(a.rank, b.rank, NO_RANK)
        && agree(a.jobId, b.jobId, NO_JOB)
        && agree(a.uuid, b.uuid, NO_UUID);
  }

  /** Does nothing if what is known of the two disagrees. */
  void join(Peer other) {
    Peer kept = root();
    Peer joined = other.root();
    if (kept != joined && mayBe(other)) {
      kept.claimRank(joined.rank);
      kept.claimJob(joined.jobId);
      kept.claimUuid(joined.uuid);
      joined.parent = kept;
    }
  }

  /** The first claim stands, here and in the other claims. */
  void claimRank(int claimed) {
    if (rank() == NO_RANK) {
      root().rank = claimed;
    }
  }

  void claimJob(int claimed) {
    if (jobId() == NO_JOB) {
      root().jobId = claimed;
    }
  }

  /** False if it has another. */
  boolean claimUuid(long claimed) {
    if (!hasUuid()) {
      root().uuid = claimed;
    }
    return root().uuid == claimed;
  }

  /** False if this end has another. */
  boolean claimPid(int claimed) {
    if (pid == NO_PID) {
      pid = claimed;
    }
    return pid == claimed;
  }

  /** Notes that a later process has taken over this end's queue pair number. */
  void retire() {
    retired = true;
  }

  boolean isRetired() {
    return retired;
  }

  Address address() {
    return address;
  }

  int rank() {
    return root().rank;
  }

  boolean hasRank() {
    return rank() != NO_RANK;
  }

  int jobId() {
    return root().jobId;
  }

  boolean hasUuid() {
    return root().uuid != NO_UUID;
  }

  private static boolean agree(long a, long b, long unknown) {
    return a == b || a == unknown || b == unknown;
  }
}
