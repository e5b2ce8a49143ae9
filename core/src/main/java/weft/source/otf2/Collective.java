package weft.source.otf2;

import org.jspecify.annotations.Nullable;
import weft.table.Fanout;

/**
 * One rank's part in a collective. OTF2 leaves open what its byte counts mean. Score-P sums over
 * all peers, the rank itself included unless the call is in place; EZTrace gives one block, but for
 * the forms with a size per peer.
 */
record Collective(int operation, Communicator comm, int namedRoot, long sent, long received) {
  private static final int BARRIER = 0;
  private static final int BCAST = 1;
  private static final int GATHER = 2;
  private static final int GATHERV = 3;
  private static final int SCATTER = 4;
  private static final int SCATTERV = 5;
  private static final int ALLGATHER = 6;
  private static final int ALLGATHERV = 7;
  private static final int ALLTOALL = 8;
  private static final int ALLTOALLV = 9;
  private static final int ALLTOALLW = 10;
  private static final int ALLREDUCE = 11;
  private static final int REDUCE = 12;
  private static final int REDUCE_SCATTER = 13;
  private static final int SCAN = 14;
  private static final int EXSCAN = 15;
  private static final int REDUCE_SCATTER_BLOCK = 16;

  /** MPI_ROOT, in an intercommunicator. */
  private static final int ROOT_IS_SELF = -2;

  /**
   * What the rank did, as a recording would have it.
   *
   * @param bytes of the call
   * @param fanout to whom it sent {@code bytesEach}, if to anyone
   */
  record Part(long bytes, @Nullable Fanout fanout, long bytesEach) {}

  Part part(boolean blocks) {
    int size = comm.peers().size();
    long each = blocks ? sent : block(sent);
    return switch (operation) {
      case BCAST, SCATTER -> {
        long block = received > 0 ? received : blocks ? sent : sent / others();
        long all = operation == SCATTER ? block * size : block;
        yield isRoot() ? new Part(all, Fanout.TO_OTHERS, block) : new Part(received, null, 0);
      }
      case SCATTERV ->
          isRoot() ? new Part(sent, Fanout.TO_OTHERS, sent / size) : new Part(received, null, 0);
      case GATHER, GATHERV, REDUCE ->
          isRoot()
              ? new Part(sent > 0 ? sent : received / (comm.inter() ? 1 : others()), null, 0)
              : new Part(sent, root() == Communicator.NOBODY ? null : Fanout.TO_ROOT, sent);
      case ALLGATHER, ALLGATHERV, ALLREDUCE -> new Part(each, Fanout.TO_OTHERS, each);
      case ALLTOALL, REDUCE_SCATTER_BLOCK -> new Part(each * size, Fanout.TO_OTHERS, each);
      case ALLTOALLV, ALLTOALLW, REDUCE_SCATTER -> new Part(sent, Fanout.TO_OTHERS, sent / size);
      case SCAN, EXSCAN -> {
        long block = blocks ? sent : scanBlock();
        yield new Part(block, Fanout.TO_HIGHER, block);
      }
      default -> new Part(Events.NONE, null, 0);
    };
  }

  /** As a position, or {@link Communicator#NOBODY}. */
  int root() {
    return isFromRoot() || isToRoot() ? comm.positionOf(namedRoot) : Communicator.NOBODY;
  }

  /** The trace has only the sum of what went to each peer. */
  boolean isSpreadEvenly() {
    return operation == SCATTERV || (operation != GATHERV && operation != ALLGATHERV && varies());
  }

  /** A recording has its traffic in {@code messages}. */
  boolean isMessage() {
    return operation == GATHERV;
  }

  /** Whether it orders the ranks' clocks. With nothing to move, a library may return at once. */
  boolean synchronises(Part part) {
    boolean moves = part.bytes() > 0 && !varies() && operation != SCAN && operation != EXSCAN;
    return !comm.inter() && (operation == BARRIER || moves);
  }

  boolean isAwaited() {
    return isFromRoot() ? isRoot() : !isToRoot() || !isRoot();
  }

  boolean waits() {
    return isFromRoot() ? !isRoot() : !isToRoot() || isRoot();
  }

  private boolean varies() {
    return switch (operation) {
      case GATHERV, SCATTERV, ALLGATHERV, ALLTOALLV, ALLTOALLW, REDUCE_SCATTER -> true;
      default -> false;
    };
  }

  private boolean isFromRoot() {
    return operation == BCAST || operation == SCATTER || operation == SCATTERV;
  }

  private boolean isToRoot() {
    return operation == GATHER || operation == GATHERV || operation == REDUCE;
  }

  private boolean isRoot() {
    return comm.inter() ? namedRoot == ROOT_IS_SELF : root() == comm.position();
  }

  private int others() {
    return Math.max(1, comm.peers().size() - (comm.inter() ? 0 : 1));
  }

  /**
   * The trace does not say whether a call was in place. It is taken to be if only that gives blocks
   * of whole words, or of whole bytes.
   */
  private long block(long sum) {
    long size = comm.peers().size();
    boolean inPlace =
        sum % (size * Integer.BYTES) != 0
            && (sum % ((long) others() * Integer.BYTES) == 0 || sum % size != 0);
    return sum / (inPlace ? others() : size);
  }

  /** A rank sends to those above it and receives from those below, with or without itself. */
  private long scanBlock() {
    int size = comm.peers().size();
    boolean withItself = sent * (comm.position() + 1) == received * (size - comm.position());
    return (sent + received) / (withItself ? size + 1 : others());
  }
}
