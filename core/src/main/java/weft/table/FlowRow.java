package weft.table;

import org.jspecify.annotations.Nullable;

/**
 * One direction of a transport connection.
 *
 * @param qp the queue pair at the destination
 * @param payloadBytes without resends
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
    long cnps)
    implements Row {}
