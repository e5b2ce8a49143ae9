package weft.table;

import org.jspecify.annotations.Nullable;

/** The packets of a flow in one time bin that share an opcode, a lane and a size. */
public record PacketStatsRow(
    @Id(Id.Space.ENDPOINT) int src,
    @Id(Id.Space.ENDPOINT) int dst,
    @Nullable Long qp,
    long startNs,
    String opcode,
    @Nullable Integer lane,
    @Nullable Integer serviceLevel,
    int packetBytes,
    long packets)
    implements Row {}
