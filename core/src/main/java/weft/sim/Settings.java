package weft.sim;

/**
 * What the switches and adapters are like. Link rates and routes are the fabric's.
 *
 * @param packetBytes the largest payload of a packet
 * @param headerBytes what each packet takes on the wire besides
 * @param bufferPackets the credit of a link, in full packets; its lanes share it equally
 * @param switchDelayNs from a packet's last byte in to its first byte out, with the cable's delay
 * @param hostDelayNs from posting a message until its first packet can leave
 * @param localBytesPerSecond of messages that stay within a host
 * @param adaptive whether each packet takes the least loaded way, and not the tables'
 * @param seed breaks the ties of adaptive routing
 */
public record Settings(
    int packetBytes,
    int headerBytes,
    int bufferPackets,
    int lanes,
    long switchDelayNs,
    long hostDelayNs,
    double localBytesPerSecond,
    boolean adaptive,
    long seed) {
  public static final Settings DEFAULTS = new Settings(4096, 0, 16, 1, 90, 0, 20e9, false, 1);

  public static final int MOST_LANES = 15;
  public static final int LEAST_PACKET_BYTES = 64;
  public static final int MOST_BYTES = 1 << 16;
  public static final int MOST_BUFFER_PACKETS = 1024;
  public static final long LONGEST_DELAY_NS = 1_000_000_000;

  /** Throws {@link IllegalArgumentException}, with a message for the user. */
  public Settings {
    require(
        packetBytes >= LEAST_PACKET_BYTES && packetBytes <= MOST_BYTES,
        "a packet holds 64 B to 64 KiB");
    require(headerBytes >= 0 && headerBytes <= MOST_BYTES, "a header takes 0 B to 64 KiB");
    require(lanes >= 1 && lanes <= MOST_LANES, "a link has 1 to 15 lanes");
    require(
        bufferPackets >= lanes && bufferPackets <= MOST_BUFFER_PACKETS,
        "a buffer holds from one packet for each lane up to 1,024 packets");
    require(
        Math.min(switchDelayNs, hostDelayNs) >= 0
            && Math.max(switchDelayNs, hostDelayNs) <= LONGEST_DELAY_NS,
        "a delay is 0 to 1 s");
    require(localBytesPerSecond >= 1, "the rate within a host is at least 1 B/s");
  }

  public Settings withLanes(int count) {
    return new Settings(
        packetBytes,
        headerBytes,
        bufferPackets,
        count,
        switchDelayNs,
        hostDelayNs,
        localBytesPerSecond,
        adaptive,
        seed);
  }

  public Settings withAdaptive(boolean chosen) {
    return new Settings(
        packetBytes,
        headerBytes,
        bufferPackets,
        lanes,
        switchDelayNs,
        hostDelayNs,
        localBytesPerSecond,
        chosen,
        seed);
  }

  public Settings withSeed(long chosen) {
    return new Settings(
        packetBytes,
        headerBytes,
        bufferPackets,
        lanes,
        switchDelayNs,
        hostDelayNs,
        localBytesPerSecond,
        adaptive,
        chosen);
  }

  private static void require(boolean holds, String rule) {
    if (!holds) {
      throw new IllegalArgumentException(rule);
    }
  }
}
