package weft.source.capture;

import org.jspecify.annotations.Nullable;
import weft.source.capture.transport.Flow;
import weft.source.capture.transport.Operation;
import weft.source.capture.transport.UpperLayer;

/**
 * Joins packets into messages, in whatever order they come. The unfinished pieces of a PSN space
 * form a list from the latest back, so a packet that comes in order touches only its head. Pieces
 * are pooled across flows.
 */
final class Reassembler {
  /** The pieces of one PSN space that wait for packets. */
  static final class Waiting {
    private @Nullable Piece latest;
    private int count;
  }

  private static final int MOST_WAITING = 64;

  private final UpperLayer upper;
  private @Nullable Piece pool;
  private long incomplete;

  Reassembler(UpperLayer upper) {
    this.upper = upper;
  }

  /** Messages that were passed up with packets missing. */
  long incomplete() {
    return incomplete;
  }

  /** Takes a packet that has not been seen before. */
  void add(Flow flow, Waiting waiting, Operation operation, Packet packet, long position) {
    Piece after = null;
    Piece before = waiting.latest;
    while (before != null && before.from > position) {
      after = before;
      before = before.link;
    }
    Piece piece = before;
    if (piece != null
        && piece.to == position
        && piece.reaches(position, operation, packet.opcode.starts())) {
      piece.append(packet, position);
    } else {
      piece = take(flow);
      piece.begin(flow, operation, packet, position);
      if (piece.isWhole()) {
        deliver(piece);
        return;
      }
      piece.link = before;
      relink(waiting, after, piece);
      waiting.count++;
    }
    if (after != null && after.from == piece.to && continues(piece, after)) {
      piece.join(after);
      release(remove(waiting, after));
    }
    if (piece.isWhole()) {
      deliver(remove(waiting, piece));
    } else if (waiting.count > MOST_WAITING) {
      giveUpOldest(waiting);
    }
  }

  /** Passes up what is known of the messages that still wait. */
  void flush(Waiting waiting) {
    while (waiting.latest != null) {
      giveUpOldest(waiting);
    }
  }

  private void giveUpOldest(Waiting waiting) {
    Piece oldest = linkingTo(waiting, null);
    if (oldest == null) {
      return;
    }
    Piece next = linkingTo(waiting, oldest);
    while (next != null && continues(oldest, next)) {
      oldest.join(next);
      release(remove(waiting, next));
      next = linkingTo(waiting, oldest);
    }
    incomplete++;
    deliver(remove(waiting, oldest));
  }

  private static boolean continues(Piece earlier, Piece later) {
    return earlier.reaches(later.from, later.operation(), later.hasStart);
  }

  @SuppressWarnings("ReferenceEquality") // Pieces are list nodes.
  private static @Nullable Piece linkingTo(Waiting waiting, @Nullable Piece target) {
    Piece after = null;
    for (Piece piece = waiting.latest; piece != null && piece != target; piece = piece.link) {
      after = piece;
    }
    return after;
  }

  private static Piece remove(Waiting waiting, Piece piece) {
    relink(waiting, linkingTo(waiting, piece), piece.link);
    waiting.count--;
    return piece;
  }

  private static void relink(Waiting waiting, @Nullable Piece after, @Nullable Piece target) {
    if (after == null) {
      waiting.latest = target;
    } else {
      after.link = target;
    }
  }

  private void deliver(Piece piece) {
    upper.message(piece);
    release(piece);
  }

  private Piece take(Flow flow) {
    Piece piece = pool == null ? new Piece(flow) : pool;
    pool = piece.link;
    return piece;
  }

  private void release(Piece piece) {
    piece.link = pool;
    pool = piece;
  }
}
