package weft.fabric;

/**
 * One direction of a cable, from {@code node} to {@code peer}. The opposite one is {@code id ^ 1}.
 *
 * @param bitsPerSecond the data rate after encoding; {@link Fabric#DEFAULT_BITS_PER_SECOND} where
 *     the input has none
 */
public record Channel(int id, int node, int port, int peer, int peerPort, long bitsPerSecond) {}
