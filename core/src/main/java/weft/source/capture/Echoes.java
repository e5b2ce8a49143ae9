package weft.source.capture;

/**
 * Finds copies of a packet on one interface, as a mirror port, {@code mergecap} and the first
 * version of the cooked header leave them. IPv4's identification tells those from resends. Without
 * it, only time does, and only cooked copies are close enough for that.
 */
final class Echoes {
  private static final int NUMBERED_SETS = 1 << 12;
  private static final int UNNUMBERED = 1 << 10;
  private static final long COPY_NS = 20_000;

  /** Fingerprints in sets of four, the newest first. */
  private final long[] numbered = new long[NUMBERED_SETS * 4];

  private final long[] unnumbered = new long[UNNUMBERED];
  private final long[] unnumberedNs = new long[UNNUMBERED];

  boolean isCopy(Packet packet) {
    if (packet.kind == Packet.Kind.RDMA && packet.ipId != 0) {
      return isKnown(packet.fingerprint());
    }
    return packet.linkType == LinkType.COOKED_V1 && isClose(packet.fingerprint(), packet.timeNs);
  }

  private boolean isKnown(long fingerprint) {
    int set = ((int) fingerprint & (NUMBERED_SETS - 1)) * 4;
    long a = numbered[set];
    long b = numbered[set + 1];
    long c = numbered[set + 2];
    if (a == fingerprint
        || b == fingerprint
        || c == fingerprint
        || numbered[set + 3] == fingerprint) {
      return true;
    }
    numbered[set] = fingerprint;
    numbered[set + 1] = a;
    numbered[set + 2] = b;
    numbered[set + 3] = c;
    return false;
  }

  private boolean isClose(long fingerprint, long timeNs) {
    int slot = (int) fingerprint & (UNNUMBERED - 1);
    if (unnumbered[slot] == fingerprint && Math.abs(timeNs - unnumberedNs[slot]) < COPY_NS) {
      return true;
    }
    unnumbered[slot] = fingerprint;
    unnumberedNs[slot] = timeNs;
    return false;
  }
}
