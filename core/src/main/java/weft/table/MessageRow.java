package weft.table;

import org.jspecify.annotations.Nullable;

/**
 * A message, or the total of {@code count}. The four call columns are {@code seq} values of the
 * sender and the receiver.
 *
 * @param sendNs when the send was posted; for a total, when its stretch began
 * @param recvNs when the call that completed the receive returned
 * @param bytes of all {@code count} messages together
 * @param kind a {@link MessageKind} label
 * @param origin {@code logical}, {@code wire} or {@code simulated}
 */
public record MessageRow(
    @Id(Id.Space.ENDPOINT) int src,
    @Id(Id.Space.ENDPOINT) int dst,
    @Nullable Long sendNs,
    @Nullable Long recvNs,
    long count,
    long bytes,
    @Nullable Integer tag,
    @Id(Id.Space.COMMUNICATOR) @Nullable Integer comm,
    String kind,
    String origin,
    @Nullable Long sendCall,
    @Nullable Long sendDoneCall,
    @Nullable Long recvPostCall,
    @Nullable Long recvDoneCall)
    implements Row {
  /** The origin of messages as the program asked for them. */
  public static final String LOGICAL = "logical";
}
