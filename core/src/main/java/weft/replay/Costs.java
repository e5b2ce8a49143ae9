package weft.replay;

/**
 * What a message costs.
 *
 * @param remote between hosts. The latency is the software's, and the wire's time comes on top
 * @param bufferedBytes how much of a long message may still be under way when its send is complete
 */
record Costs(Path local, Path remote, long bufferedBytes, Style style) {
  record Path(double latencyNs, double bytesPerSecond) {}

  enum Style {
    /** A rendezvous goes ahead while the ranks compute. */
    BACKGROUND,
    /** It goes ahead only while they are in MPI. */
    IN_CALLS,
    /** The same, and its own messages wait behind the data. */
    SOCKETS
  }

  Path path(boolean betweenHosts) {
    return betweenHosts ? remote : local;
  }

  Costs with(boolean betweenHosts, Path path) {
    return new Costs(
        betweenHosts ? local : path, betweenHosts ? path : remote, bufferedBytes, style);
  }
}
