package weft.table;

import org.jspecify.annotations.Nullable;

/**
 * One direction of a transport connection. NAKs and congestion notifications count on the flow that
 * carries them, which runs opposite to the data that they are about.
 *
 * @param qp the queue pair at the destination
 * @param protocol {@code ib}, {@code rocev1} or {@code rocev2}
 * @param wireBytes of whole frames, with resends
 * @param payloadBytes without resends
 * @param service {@code RC}, {@code UC}, {@code UD}, {@code XRC} or {@code OTHER}
 * @param sourceQp the queue pair at the source, if known and only one
 * @param pairing how sure {@code sourceQp} is, from 0 to 1
 * @param missing packets that were sent, going by their sequence numbers, but not captured
 */
public record FlowRow(
    @Id(Id.Space.ENDPOINT) int src,
    @Id(Id.Space.ENDPOINT) int dst,
    @Nullable Long qp,
    String protocol,
    long startNs,
    long endNs,
    long packets,
    long wireBytes,
    long payloadBytes,
    long retransmits,
    long naks,
    long rnrNaks,
    long ecnMarked,
    long cnps,
    String service,
    @Nullable Long sourceQp,
    @Nullable Double pairing,
    long missing)
    implements Row {}
