package weft.source.otf2;

import java.io.IOException;

/**
 * A cursor on the events of one location, with ids and ticks translated. It allocates nothing per
 * event, so a field holds only until {@link #next}, and only if the event's type has it.
 */
final class Events {
  static final long NONE = -1;

  private static final int TIMESTAMP = 5;
  private static final int ATTRIBUTES = 6;
  private static final int MAX_VALUES = 255;

  /** More is an error code or damage, and would overflow sums. */
  private static final long MAX_BYTES = 1L << 44;

  private static final int TYPE_DOUBLE = 10;
  private static final int TYPE_SOURCE_LINE = 20;

  EventType type = EventType.OTHER;
  long tick;

  /** The region, calling context, communicator, window, metric, handle, file or program name. */
  int subject;

  /** The other rank of a message, or the root of a collective. */
  int peer;

  int tag;

  /** Which collective, which way of I/O, or whether measurement goes on or off. */
  int operation;

  long bytes;
  long bytesReceived;
  long request;
  int sourceLine;
  long pid;
  int valueCount;
  final long[] values = new long[MAX_VALUES];

  private final Records in;
  private final Translation ids;
  private final Definitions definitions;

  Events(Records in, Translation ids, Definitions definitions) {
    this.in = in;
    this.ids = ids;
    this.definitions = definitions;
  }

  boolean next() throws IOException {
    sourceLine = Definitions.UNDEFINED;
    pid = NONE;
    for (int code = in.next(); code != Records.END; code = in.next()) {
      if (code == TIMESTAMP) {
        in.take(Long.BYTES);
        tick = ids.corrected(in.fixed(Long.BYTES));
      } else if (code == ATTRIBUTES) {
        in.sized();
        attributes();
      } else {
        type = EventType.of(code);
        if (isLone(code)) {
          request = in.loneNumber();
          subject = ids.global(Translation.REGION, (int) request);
        } else {
          in.sized();
          fields();
        }
        return true;
      }
    }
    return false;
  }

  /** The events of OTF2 1.0 that are one number, and state no length. */
  private static boolean isLone(int code) {
    return switch (code) {
      case 12, 13, 16, 17, 20, 21, 24, 28, 29, 30 -> true;
      default -> false;
    };
  }

  private void fields() throws Damage {
    switch (type) {
      case MEASUREMENT_ON_OFF -> operation = in.octet();
      case MPI_SEND, MPI_RECV, MPI_ISEND, MPI_IRECV -> {
        peer = in.id();
        subject(Translation.COMM);
        tag = in.id();
        bytes = size();
        request = in.hasMore() ? in.number() : NONE;
      }
      case MPI_COLLECTIVE_END, NON_BLOCKING_COLLECTIVE_COMPLETE -> {
        operation = in.octet();
        subject(Translation.COMM);
        peer = in.id();
        bytes = size();
        bytesReceived = size();
        request = in.hasMore() ? in.number() : NONE;
      }
      case NON_BLOCKING_COLLECTIVE_REQUEST -> request = in.number();
      case METRIC -> metric();
      case RMA_COLLECTIVE_END -> {
        operation = in.octet();
        in.id(); // what it synchronises
        subject(Translation.WINDOW);
      }
      case RMA_PUT, RMA_GET, RMA_ATOMIC -> access();
      case CALLING_CONTEXT_ENTER, CALLING_CONTEXT_LEAVE -> subject(Translation.CONTEXT);
      case IO_CREATE_HANDLE, IO_DESTROY_HANDLE, IO_SEEK -> subject(Translation.HANDLE);
      case IO_DELETE_FILE -> {
        in.octet(); // paradigm
        subject(Translation.FILE);
      }
      case IO_OPERATION_BEGIN -> {
        subject(Translation.HANDLE);
        operation = in.octet();
        in.id(); // flags
        bytes = size();
        request = in.number();
      }
      case IO_OPERATION_ISSUED, IO_OPERATION_COMPLETE, IO_OPERATION_CANCELLED -> {
        subject(Translation.HANDLE);
        bytes = type == EventType.IO_OPERATION_COMPLETE ? size() : NONE;
        request = in.number();
      }
      case PROGRAM_BEGIN -> subject(Translation.STRING);
      default -> {}
    }
  }

  private void subject(int kind) throws Damage {
    subject = ids.global(kind, in.id());
  }

  private long size() throws Damage {
    long size = in.number();
    return size < 0 || size > MAX_BYTES ? NONE : size;
  }

  private void access() throws Damage {
    subject(Translation.WINDOW);
    peer = in.id();
    if (type == EventType.RMA_ATOMIC) {
      operation = in.octet();
    }
    bytes = type == EventType.RMA_GET ? NONE : size();
    bytesReceived = type == EventType.RMA_PUT ? NONE : size();
  }

  private void metric() throws Damage {
    subject(Translation.METRIC);
    valueCount = in.octet();
    for (int i = 0; i < valueCount; i++) {
      int valueType = in.octet();
      long bits = in.number();
      values[i] = valueType == TYPE_DOUBLE ? Math.round(Double.longBitsToDouble(bits)) : bits;
    }
  }

  private void attributes() throws Damage {
    for (int left = in.count(); left > 0; left--) {
      int attribute = ids.global(Translation.ATTRIBUTE, in.id());
      int valueType = in.octet();
      long value =
          switch (valueType) {
            case 1, 5 -> in.fixed(Byte.BYTES);
            case 2, 6 -> in.fixed(Short.BYTES);
            case 9 -> in.fixed(Float.BYTES);
            case TYPE_DOUBLE -> in.fixed(Double.BYTES);
            default -> in.number();
          };
      int name = definitions.attributeNames.getOrDefault(attribute, Definitions.UNDEFINED);
      if (valueType == TYPE_SOURCE_LINE) {
        sourceLine = ids.global(Translation.SOURCE_LINE, (int) value);
      } else if (definitions.text(name).equals("ProcessId")) {
        pid = value;
      }
    }
  }
}
