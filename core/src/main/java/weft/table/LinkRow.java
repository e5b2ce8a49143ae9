package weft.table;

import org.jspecify.annotations.Nullable;

/**
 * A cable between two ports. An adapter's end comes first.
 *
 * @param bitsPerS the data rate in each direction, after encoding
 * @param lid of {@code port}: each port of an adapter has its own
 */
public record LinkRow(
    String node,
    int port,
    String peer,
    int peerPort,
    @Nullable Long bitsPerS,
    @Nullable Integer lanes,
    @Nullable Integer lid)
    implements Row {}
