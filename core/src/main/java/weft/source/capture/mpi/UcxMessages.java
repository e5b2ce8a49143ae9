package weft.source.capture.mpi;

import weft.source.capture.transport.Head;
import weft.source.capture.transport.Message;
import weft.table.MessageKind;

/** The active messages of UCX, which all its transports share, with Open MPI's tag word. */
final class UcxMessages {
  private static final int WIREUP = 1;
  private static final int EAGER = 2;
  private static final int EAGER_FIRST = 3;
  private static final int EAGER_LATER = 4;
  private static final int SYNC = 6;
  private static final int SYNC_FIRST = 7;
  private static final int SYNC_ACK = 8;
  private static final int RENDEZVOUS = 9;
  private static final int READ_DONE = 10;
  private static final int READY_TO_RECEIVE = 11;
  private static final int RENDEZVOUS_DATA = 12;
  private static final int OFFLOAD_SYNC_ACK = 14;
  private static final int STREAM_DATA = 15;
  private static final int WRITE_DONE = 16;
  private static final int PUT = 17;
  private static final int GET_REQUEST = 18;
  private static final int GET_REPLY = 19;
  private static final int ATOMIC_REQUEST = 20;
  private static final int ATOMIC_REPLY = 21;
  private static final int COMPLETION = 22;
  private static final int LAST_ID = 26;

  private static final int TAG_WORD_BYTES = 8;
  private static final int SYNC_DATA_AT = 24;
  private static final int TOTAL_AT = 8;
  private static final int SEND_BUFFER_AT = 24;
  private static final int RENDEZVOUS_SIZE_AT = 32;
  private static final int RENDEZVOUS_KIND_AT = 40;
  private static final int RECEIVE_BUFFER_AT = 16;
  private static final int RECEIVE_SIZE_AT = 24;
  private static final int UNTAGGED = 2;

  // The tag word holds, from its low end, the context, the rank and the signed tag.
  private static final int FIELD_BITS = 20;
  private static final int FIELD_MASK = (1 << FIELD_BITS) - 1;
  private static final int SMALL_CONTEXTS = 256;
  private static final int SMALL_RANKS = 1 << 16;
  private static final int SMALL_TAGS = 1 << 15;

  private final Track track;
  private final UcxSetup setup;
  private final Buffers buffers;

  UcxMessages(Track track, UcxSetup setup, Buffers buffers) {
    this.track = track;
    this.setup = setup;
    this.buffers = buffers;
  }

  /** Reads the active message {@code id}, whose body starts at {@code at}. */
  Fit read(Message message, int id, int at, Reading reading) {
    long length = message.length() - at;
    return switch (id) {
      case WIREUP -> setup.wireup(track, message, at, reading);
      case EAGER -> envelope(message, at, length - TAG_WORD_BYTES, reading);
      case SYNC -> envelope(message, at, length - SYNC_DATA_AT, reading);
      case EAGER_FIRST, SYNC_FIRST -> first(message, at, reading);
      case RENDEZVOUS -> rendezvous(message, at, reading);
      case READY_TO_RECEIVE -> readyToReceive(message.head(), at);
      case EAGER_LATER, RENDEZVOUS_DATA -> Fit.POSSIBLE;
      case SYNC_ACK, OFFLOAD_SYNC_ACK, READ_DONE, WRITE_DONE -> Fit.POSSIBLE;
      case GET_REQUEST, ATOMIC_REPLY, COMPLETION -> Fit.POSSIBLE;
      case PUT, GET_REPLY, ATOMIC_REQUEST, STREAM_DATA -> untagged(message, length, reading);
      default -> id > COMPLETION && id <= LAST_ID ? untagged(message, length, reading) : Fit.MISFIT;
    };
  }

  private static Fit first(Message message, int at, Reading reading) {
    int end = at + TOTAL_AT + Long.BYTES;
    if (message.head().limit() < end) {
      return message.length() < end ? Fit.MISFIT : Fit.CUT;
    }
    return envelope(message, at, message.head().getLong(at + TOTAL_AT), reading);
  }

  private Fit rendezvous(Message message, int at, Reading reading) {
    Head head = message.head();
    int kindAt = at + RENDEZVOUS_KIND_AT;
    if (head.limit() < kindAt) {
      return message.length() < kindAt ? Fit.MISFIT : Fit.CUT;
    }
    long bytes = head.getLong(at + RENDEZVOUS_SIZE_AT);
    if (!MessageLog.isSize(bytes)) {
      return Fit.MISFIT;
    }
    buffers.announce(head.getLong(at + SEND_BUFFER_AT), bytes);
    return head.limit() > kindAt && head.get(kindAt) == UNTAGGED
        ? untagged(message, bytes, reading)
        : envelope(message, at, bytes, reading);
  }

  private Fit readyToReceive(Head head, int at) {
    if (head.limit() >= at + RECEIVE_SIZE_AT + Long.BYTES) {
      buffers.announce(head.getLong(at + RECEIVE_BUFFER_AT), head.getLong(at + RECEIVE_SIZE_AT));
    }
    return Fit.POSSIBLE;
  }

  /** Streams, emulated one-sided operations and a library's own active messages. */
  private static Fit untagged(Message message, long bytes, Reading reading) {
    reading.sent(message.firstNs(), MessageKind.OTHER, bytes);
    return Fit.POSSIBLE;
  }

  private static Fit envelope(Message message, int at, long bytes, Reading reading) {
    if (!MessageLog.isSize(bytes)) {
      return Fit.MISFIT;
    }
    if (message.head().limit() < at + TAG_WORD_BYTES) {
      return Fit.CUT;
    }
    long word = message.head().getLong(at);
    int context = (int) word & FIELD_MASK;
    int rank = (int) (word >>> FIELD_BITS) & FIELD_MASK;
    int tag = (int) (word >> (2 * FIELD_BITS));
    reading.envelope(message, context, rank, tag, bytes);
    return plausibility(context, rank, tag);
  }

  /** Any 8 bytes are a tag word, so the evidence is that its three numbers are small. */
  private static Fit plausibility(int context, int rank, int tag) {
    if (context >= SMALL_CONTEXTS || rank >= SMALL_RANKS) {
      return Fit.POSSIBLE;
    }
    // Zeros, and arrays of small integers, leave the low bytes of the tag empty.
    if ((short) tag == 0) {
      return tag == 0 && rank != 0 ? Fit.LIKELY : Fit.POSSIBLE;
    }
    return Math.abs(tag) < SMALL_TAGS ? Fit.CONVINCING : Fit.LIKELY;
  }
}
