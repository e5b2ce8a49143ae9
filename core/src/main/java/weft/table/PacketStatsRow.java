package weft.table;

import org.jspecify.annotations.Nullable;

/**
 * The packets of a flow in one time bin that share an opcode, a lane, a service level and a size
 * class. The last five counts are as in {@link FlowRow}, and sum to its.
 *
 * @param startNs of the bin; bins of one capture are equally long and start at its first frame
 * @param endNs of the bin, exclusive
 * @param opcode such as {@code RC_SEND_ONLY} or {@code CNP}
 * @param lane InfiniBand's virtual lane; on Ethernet, the priority of the VLAN tag
 * @param serviceLevel InfiniBand's; for RoCE, the DSCP
 * @param packetBytes the size class: the power of two that the frames' sizes round up to
 * @param wireBytes of all {@code packets} frames, exactly
 */
public record PacketStatsRow(
    @Id(Id.Space.ENDPOINT) int src,
    @Id(Id.Space.ENDPOINT) int dst,
    @Nullable Long qp,
    long startNs,
    long endNs,
    String opcode,
    @Nullable Integer lane,
    @Nullable Integer serviceLevel,
    int packetBytes,
    long packets,
    long wireBytes,
    long retransmits,
    long naks,
    long rnrNaks,
    long ecnMarked,
    long cnps)
    implements Row {}
