package weft.faults;

import org.jspecify.annotations.Nullable;

/**
 * A port and the other end of its cable, by the names that users know, as far as they are known.
 */
public record Place(
    @Nullable String node,
    @Nullable Integer port,
    @Nullable String peer,
    @Nullable Integer peerPort) {

  /** Such as {@code leaf1[5] <-> spine0[2]}; null with no node. */
  public @Nullable String link() {
    if (node == null) {
      return null;
    }
    return end(node, port) + (peer == null ? "" : " <-> " + end(peer, peerPort));
  }

  private static String end(String node, @Nullable Integer port) {
    return port == null ? node : node + "[" + port + "]";
  }
}
