package weft.replay;

import java.util.Locale;
import java.util.Optional;

/**
 * The usual ways to carry out a collective, as rounds in which a member sends one message and
 * receives one. Position 0 is the root. A trace does not say which way the library took.
 */
enum Algorithm {
  /** Everything to a partner at twice the distance each round: barrier, short allreduce. */
  DOUBLING,
  /** A share to the next member, twice around: long allreduce. */
  RING,
  /** Halves and then doubles the share: long allreduce of many members. */
  HALVING,
  TREE_DOWN,
  TREE_UP,
  SCATTER,
  GATHER,
  /** Bruck's. */
  ALLGATHER,
  /** A scatter and an allgather: long broadcast. */
  SPLIT_BROADCAST,
  /** With each other member in turn. */
  PAIRWISE,
  /** Bruck's, with half of all blocks in each round. */
  SHORT_ALLTOALL,
  SCAN;

  static final int NOBODY = -1;

  /** MPICH's points of change, roughly; Open MPI's lie near them. */
  private static final long LONG_BYTES = 12 << 10;

  private static final long SHORT_BLOCK_BYTES = 256;
  private static final int MANY_MEMBERS = 8;
  private static final int LONGEST_RING = 64;

  record Round(int to, long bytes, int from) {}

  /** Empty for a call that is no collective, or whose peers its name does not tell. */
  static Optional<Algorithm> of(String call, int members, long bytes) {
    boolean isLong = bytes >= LONG_BYTES;
    boolean many = members >= MANY_MEMBERS;
    return Optional.ofNullable(
        switch (call.toLowerCase(Locale.ROOT).replaceFirst("^mpi_i?", "")) {
          case "barrier", "win_fence" -> DOUBLING;
          case "allreduce" -> !isLong ? DOUBLING : members <= LONGEST_RING ? RING : HALVING;
          case "bcast" -> isLong && many ? SPLIT_BROADCAST : TREE_DOWN;
          case "reduce" -> TREE_UP;
          case "scatter", "scatterv" -> SCATTER;
          case "gather", "gatherv" -> GATHER;
          case "allgather", "allgatherv" -> ALLGATHER;
          case "alltoall" -> bytes <= SHORT_BLOCK_BYTES && many ? SHORT_ALLTOALL : PAIRWISE;
          case "alltoallv", "alltoallw", "reduce_scatter", "reduce_scatter_block" -> PAIRWISE;
          case "scan", "exscan" -> SCAN;
          default -> null;
        });
  }

  int rounds(int members) {
    return switch (this) {
      case RING -> 2 * (members - 1);
      case PAIRWISE -> members - 1;
      case HALVING, SPLIT_BROADCAST -> 2 * levels(members);
      default -> levels(members);
    };
  }

  Round round(int members, int self, int round, long bytes) {
    int levels = levels(members);
    return switch (this) {
      case DOUBLING -> partner(members, self, 1 << round, bytes);
      case RING -> shift(members, self, 1, bytes / members);
      case HALVING -> {
        int level = Math.min(round, 2 * levels - 1 - round);
        yield partner(members, self, 1 << level, bytes >> (level + 1));
      }
      case TREE_DOWN -> down(members, self, 1 << (levels - 1 - round), bytes, false);
      case SCATTER -> down(members, self, 1 << (levels - 1 - round), bytes, true);
      case TREE_UP -> up(members, self, 1 << round, bytes, false);
      case GATHER -> up(members, self, 1 << round, bytes, true);
      case ALLGATHER ->
          shift(members, self, 1 << round, bytes * below(members, 1 << round, 1 << round));
      case SPLIT_BROADCAST ->
          round < levels
              ? SCATTER.round(members, self, round, bytes / members)
              : ALLGATHER.round(members, self, round - levels, bytes / members);
      case PAIRWISE -> shift(members, self, round + 1, bytes);
      case SHORT_ALLTOALL -> shift(members, self, 1 << round, bytes * (members / 2));
      case SCAN -> {
        int distance = 1 << round;
        yield new Round(
            self + distance < members ? self + distance : NOBODY,
            bytes,
            self >= distance ? self - distance : NOBODY);
      }
    };
  }

  /** What a member sends or receives in all, roughly. */
  long volume(int members, long bytes) {
    return switch (this) {
      case RING, HALVING, SPLIT_BROADCAST -> 2 * bytes;
      case TREE_DOWN, TREE_UP -> bytes;
      case DOUBLING, SCAN -> bytes * levels(members);
      case SHORT_ALLTOALL -> bytes * (members / 2) * levels(members);
      case SCATTER, GATHER, ALLGATHER, PAIRWISE -> bytes * (members - 1);
    };
  }

  private static int levels(int members) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(members - 1);
  }

  private static Round shift(int members, int self, int distance, long bytes) {
    return new Round((self + distance) % members, bytes, Math.floorMod(self - distance, members));
  }

  private static Round partner(int members, int self, int distance, long bytes) {
    return Integer.bitCount(members) == 1
        ? new Round(self ^ distance, bytes, self ^ distance)
        : shift(members, self, distance, bytes);
  }

  private static Round down(int members, int self, int distance, long bytes, boolean blocks) {
    int child = child(members, self, distance);
    long size = blocks && child != NOBODY ? bytes * below(members, child, distance) : bytes;
    return new Round(child, size, parent(self, distance));
  }

  private static Round up(int members, int self, int distance, long bytes, boolean blocks) {
    long size = blocks ? bytes * below(members, self, distance) : bytes;
    return new Round(parent(self, distance), size, child(members, self, distance));
  }

  private static int child(int members, int self, int distance) {
    return self % (2 * distance) == 0 && self + distance < members ? self + distance : NOBODY;
  }

  private static int parent(int self, int distance) {
    return self % (2 * distance) == distance ? self - distance : NOBODY;
  }

  /** The size of a binomial subtree. */
  private static int below(int members, int top, int distance) {
    return Math.min(distance, members - top);
  }
}
