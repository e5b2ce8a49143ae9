package weft.source.capture.mpi;

import weft.source.capture.transport.Head;
import weft.source.capture.transport.Message;

/** Open MPI's ob1 headers behind the 4-byte prefix of its openib transport. */
final class OpenibLayout implements Layout {
  private static final int CONTROL = 0x20;
  private static final int MATCH = 0x41;
  private static final int GET = 0x43;
  private static final int PUT = 0x48;
  private static final int FIN = 0x49;

  // Subtypes of CONTROL.
  private static final int RING = 1;
  private static final int COALESCED = 2;
  private static final int READY = 3;

  // The type again, or the subtype of CONTROL.
  private static final int SECOND_TYPE_AT = 4;
  private static final int CONTEXT_AT = 6;
  private static final int RANK_AT = 8;
  private static final int TAG_AT = 12;
  private static final int MATCH_DATA_AT = 18;
  private static final int LENGTH_AT = 20;
  private static final int RENDEZVOUS_DATA_AT = 36;
  private static final int BUFFER_AT = 44;
  private static final int PUT_LENGTH_AT = 52;
  private static final int MAX_CONTROL_BYTES = 32;
  private static final int SMALL_CONTEXTS = 1024;

  private static final int RING_KEY_AT = 8;
  private static final int SLOT_ALIGNMENT = 64;
  private static final long NO_KEY = Long.MIN_VALUE;
  private static final int FOOTER_BYTES = 4;
  private static final int FOOTER_MARK = 0xFF000000;

  private final Buffers buffers;
  private long ringKey = NO_KEY;
  private boolean offeredRing;

  OpenibLayout(Buffers buffers) {
    this.buffers = buffers;
  }

  @Override
  public Fit read(Message message, Reading reading) {
    return switch (message.operation()) {
      case SEND -> header(message, message.length(), reading);
      case WRITE -> write(message, reading);
      default -> Fit.BULK;
    };
  }

  /** A write goes to an eager ring, or is the data of a rendezvous and may hold any bytes. */
  private Fit write(Message message, Reading reading) {
    if (!fillsRingSlot(message)) {
      return Fit.BULK;
    }
    Fit fit = header(message, message.length() - FOOTER_BYTES, reading);
    return fit == Fit.MISFIT ? Fit.BULK : fit;
  }

  /** A slot ends with a footer that repeats the length, but only a short write shows it. */
  private boolean fillsRingSlot(Message message) {
    long length = message.length();
    if (length <= SECOND_TYPE_AT + FOOTER_BYTES) {
      return false;
    }
    if (length <= message.head().limit()) {
      int footer = message.head().getInt((int) length - FOOTER_BYTES);
      boolean marked = footer == (FOOTER_MARK | (int) length);
      ringKey = marked ? message.remoteKey() : ringKey;
      return marked;
    }
    if (ringKey != NO_KEY) {
      return message.remoteKey() == ringKey;
    }
    // Without the connection's setup, the capture may lack the ring's announcement too.
    return buffers.isRing(message.flow().destination(), message.remoteKey())
        || (message.flow().handshake() == null
            && (message.remoteAddress() + length) % SLOT_ALIGNMENT == 0);
  }

  private Fit control(Message message, int subtype, long length) {
    // Coalesced messages lie beyond the head, so they count as not understood.
    if (subtype < 0 || subtype > READY || subtype == COALESCED || length > MAX_CONTROL_BYTES) {
      return Fit.MISFIT;
    }
    if (subtype == RING && !offeredRing && message.head().limit() >= RING_KEY_AT + Integer.BYTES) {
      offeredRing = true;
      buffers.announceRing(message.flow().source(), message.head().getInt(RING_KEY_AT));
    }
    return Fit.POSSIBLE;
  }

  private Fit header(Message message, long length, Reading reading) {
    Head head = message.head();
    if (length <= SECOND_TYPE_AT) {
      return Fit.MISFIT;
    }
    if (head.limit() <= SECOND_TYPE_AT) {
      return Fit.CUT;
    }
    int type = head.get(0);
    int second = head.get(SECOND_TYPE_AT);
    if (type == CONTROL) {
      return control(message, second, length);
    }
    if (type != second || type < MATCH || type > FIN) {
      return Fit.MISFIT;
    }
    if (type <= GET) {
      return envelope(message, type, length, reading);
    }
    if (type == PUT && head.limit() >= PUT_LENGTH_AT + Long.BYTES) {
      buffers.announce(head.getLong(BUFFER_AT), head.getLong(PUT_LENGTH_AT));
    }
    return Fit.POSSIBLE;
  }

  private Fit envelope(Message message, int type, long length, Reading reading) {
    Head head = message.head();
    if (length < (type == MATCH ? MATCH_DATA_AT : RENDEZVOUS_DATA_AT)) {
      return Fit.MISFIT;
    }
    if (head.limit() < (type == MATCH ? TAG_AT + Integer.BYTES : LENGTH_AT + Long.BYTES)) {
      return Fit.CUT;
    }
    int context = head.getChar(CONTEXT_AT);
    int rank = head.getInt(RANK_AT);
    long bytes = type == MATCH ? length - MATCH_DATA_AT : head.getLong(LENGTH_AT);
    if (!Peer.isRank(rank) || !MessageLog.isSize(bytes)) {
      return Fit.MISFIT;
    }
    if (type == GET && head.limit() >= BUFFER_AT + Long.BYTES) {
      buffers.announce(head.getLong(BUFFER_AT), bytes);
    }
    int tag = head.getInt(TAG_AT);
    reading.envelope(message, context, rank, tag, bytes);
    // An array of the integer 65, 66 or 67 has the type twice too, and again as rank and tag.
    if (rank == type && tag == type) {
      return Fit.POSSIBLE;
    }
    return context < SMALL_CONTEXTS ? Fit.CONVINCING : Fit.LIKELY;
  }
}
