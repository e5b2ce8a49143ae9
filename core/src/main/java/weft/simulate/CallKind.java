package weft.simulate;

import weft.scenario.Pattern;
import weft.table.Api;
import weft.table.MessageKind;

/**
 * What a trace would show for a pattern's operation.
 *
 * @param mutual the receiver takes a message in its own operation of the same number
 */
record CallKind(Api api, String name, MessageKind messages, boolean mutual) {
  /** The arrival of a message for which no operation waits. */
  static final CallKind ARRIVAL = new CallKind(Api.MPI, "MPI_Recv", MessageKind.P2P, false);

  static CallKind of(Pattern pattern) {
    return switch (pattern) {
      case PAIRS, INCAST -> new CallKind(Api.MPI, "MPI_Send", MessageKind.P2P, false);
      case STENCIL -> new CallKind(Api.MPI, "MPI_Sendrecv", MessageKind.P2P, true);
      case ALL_TO_ALL -> new CallKind(Api.MPI, "MPI_Alltoall", MessageKind.COLLECTIVE, true);
      case ALLREDUCE -> new CallKind(Api.MPI, "MPI_Allreduce", MessageKind.COLLECTIVE, true);
      case WRITE, CHECKPOINT -> new CallKind(Api.POSIX, "write", MessageKind.STORAGE, false);
      case READ -> new CallKind(Api.POSIX, "read", MessageKind.STORAGE, false);
    };
  }
}
