package weft.source.capture.transport;

import org.jspecify.annotations.Nullable;

/**
 * The packets from one queue pair to another. A queue pair number that is used again for a new
 * connection gets a new flow.
 *
 * @param id counts from 0, in the order of first packets
 * @param sourceQp {@link #NO_QP} unless the service is UD, since only datagrams name it
 * @param handshake null unless connection management was captured
 */
public record Flow(
    int id,
    Address source,
    Address destination,
    int sourceQp,
    int destinationQp,
    Service service,
    @Nullable Handshake handshake) {
  public static final int NO_QP = -1;

  /** Whether it carries subnet or connection management, which use queue pairs 0 and 1. */
  public boolean isManagement() {
    return service == Service.UD && destinationQp <= 1;
  }
}
