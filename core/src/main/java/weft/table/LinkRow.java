package weft.table;

import org.jspecify.annotations.Nullable;

/** A cable between two ports. */
public record LinkRow(String node, int port, String peer, int peerPort, @Nullable Long bitsPerS)
    implements Row {}
