package weft.source.capture.mpi;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import weft.source.capture.transport.Message;
import weft.table.MessageKind;

/** What one layout makes of one flow, and how well it has fitted so far. */
final class Reading {
  static final int WORLD = 0;

  private static final int ENOUGH_EVIDENCE = 4;
  private static final int EVIDENCE_BEYOND_DOUBT = 16;
  private static final int FITS_PER_MISFIT = 4;
  private static final int FORGIVEN_MISFITS = 2;
  private static final int MAX_MEMBERSHIPS = 16;

  private final Protocol protocol;
  private final Layout layout;
  private final MessageLog log;
  private final int forward;
  private final int backward;
  private final LongArrayList memberships = new LongArrayList();
  private long evidence;
  private long fits;
  private long misfits;
  private long cut;
  private long messages;
  private int worldRank = Peer.NO_RANK;
  private long worldRankLead;
  private long uuid = Peer.NO_UUID;

  Reading(Protocol protocol, Layout layout, MessageLog log) {
    this.protocol = protocol;
    this.layout = layout;
    this.log = log;
    forward = log.newChannel();
    backward = log.newChannel();
  }

  void take(Message message) {
    Fit fit = layout.read(message, this);
    switch (fit) {
      case MISFIT -> misfits++;
      // The transport reports the messages whose first packet is missing.
      case CUT -> cut += message.isWhole() || message.head().limit() > 0 ? 1 : 0;
      case BULK -> {}
      case POSSIBLE, LIKELY, CONVINCING -> fits++;
    }
    evidence += fit.evidence();
  }

  /** An MPI message, whose sender has {@code rank} in the communicator {@code context}. */
  void envelope(Message message, int context, int rank, int tag, long bytes) {
    if (context == WORLD) {
      voteForWorldRank(rank);
    } else {
      long membership = (long) context << Integer.SIZE | rank;
      if (memberships.size() < MAX_MEMBERSHIPS && !memberships.contains(membership)) {
        memberships.add(membership);
      }
    }
    messages++;
    MessageKind kind = tag < 0 ? MessageKind.COLLECTIVE : MessageKind.P2P;
    log.add(forward, message.firstNs(), kind, tag, bytes);
  }

  /** Data that moves with the flow and has no envelope. */
  void sent(long timeNs, MessageKind kind, long bytes) {
    messages++;
    log.add(forward, timeNs, kind, MessageLog.NO_TAG, bytes);
  }

  /** Storage data that the flow asks for, which moves against it. */
  void fetched(long timeNs, long bytes) {
    messages++;
    log.add(backward, timeNs, MessageKind.STORAGE, MessageLog.NO_TAG, bytes);
  }

  /** The sender's UCX worker. Like the rank, it counts only if this reading prevails. */
  void uuid(long seen) {
    uuid = seen;
  }

  long uuid() {
    return uuid;
  }

  /** A majority vote in constant space, so that one damaged header renames nobody. */
  private void voteForWorldRank(int rank) {
    if (worldRankLead == 0) {
      worldRank = rank;
    }
    worldRankLead += rank == worldRank ? 1 : -1;
  }

  void discard() {
    log.discard(forward);
    log.discard(backward);
  }

  boolean isRefuted() {
    return misfits > FORGIVEN_MISFITS + fits / FITS_PER_MISFIT;
  }

  /** Whether the flow may have this layout, given that something else speaks for it. */
  boolean isPossible() {
    return misfits * FITS_PER_MISFIT <= fits;
  }

  boolean isEstablished() {
    return evidence >= ENOUGH_EVIDENCE && isPossible();
  }

  boolean isBeyondDoubt() {
    return evidence >= EVIDENCE_BEYOND_DOUBT && isPossible();
  }

  boolean outweighs(Reading other) {
    return evidence > other.evidence || (evidence == other.evidence && fits > other.fits);
  }

  Protocol protocol() {
    return protocol;
  }

  int worldRank() {
    return worldRankLead > 0 ? worldRank : Peer.NO_RANK;
  }

  /** The sender's places in other communicators: the context above, the rank in the low half. */
  LongList memberships() {
    return memberships;
  }

  int forwardChannel() {
    return forward;
  }

  int backwardChannel() {
    return backward;
  }

  long evidence() {
    return evidence;
  }

  long fits() {
    return fits;
  }

  long misfits() {
    return misfits;
  }

  long cut() {
    return cut;
  }

  long messages() {
    return messages;
  }
}
