package weft.source.otf2;

import java.util.Arrays;
import java.util.stream.Stream;

/** The events that Weft uses, named as otf2-print names them. */
enum EventType {
  BUFFER_FLUSH(10),
  MEASUREMENT_ON_OFF(11),
  ENTER(12),
  LEAVE(13),
  MPI_SEND(14),
  MPI_ISEND(15),
  MPI_ISEND_COMPLETE(16),
  MPI_IRECV_REQUEST(17),
  MPI_RECV(18),
  MPI_IRECV(19),
  MPI_REQUEST_CANCELLED(21),
  MPI_COLLECTIVE_BEGIN(22),
  MPI_COLLECTIVE_END(23),
  METRIC(31),
  RMA_COLLECTIVE_END(38),
  RMA_PUT(46),
  RMA_GET(47),
  RMA_ATOMIC(48),
  CALLING_CONTEXT_ENTER(66),
  CALLING_CONTEXT_LEAVE(67),
  IO_CREATE_HANDLE(69),
  IO_DESTROY_HANDLE(70),
  IO_SEEK(72),
  IO_DELETE_FILE(74),
  IO_OPERATION_BEGIN(75),
  IO_OPERATION_ISSUED(77),
  IO_OPERATION_COMPLETE(78),
  IO_OPERATION_CANCELLED(79),
  PROGRAM_BEGIN(83),
  PROGRAM_END(84),
  NON_BLOCKING_COLLECTIVE_REQUEST(85),
  NON_BLOCKING_COLLECTIVE_COMPLETE(86),
  /** Of OTF2 3.0, and of no use here: locks, tasks, parameters, samples and the like. */
  OTHER(-1),
  /** Of a later version. */
  UNKNOWN(-1);

  private static final int FIRST_CODE = 10;
  private static final int LAST_CODE = 88;
  private static final EventType[] BY_CODE = new EventType[256];

  static {
    Arrays.fill(BY_CODE, UNKNOWN);
    Arrays.fill(BY_CODE, FIRST_CODE, LAST_CODE + 1, OTHER);
    Stream.of(values()).filter(type -> type.code >= 0).forEach(type -> BY_CODE[type.code] = type);
  }

  private final int code;

  EventType(int code) {
    this.code = code;
  }

  static EventType of(int code) {
    return BY_CODE[code];
  }
}
