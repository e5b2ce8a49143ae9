package weft.source.snapshot;

import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * The port that counters belong to, with what the snapshot says of it.
 *
 * @param port null for all ports of the node together
 */
record Socket(
    @Nullable String node,
    @Nullable Integer port,
    @Nullable String name,
    @Nullable String peer,
    @Nullable Integer peerPort) {
  private static final int ALL_PORTS = 255;

  static Socket of(@Nullable String node, @Nullable Integer port, @Nullable String name) {
    return new Socket(
        node,
        port == null || port == ALL_PORTS ? null : port,
        name == null || name.isBlank() ? null : name.strip(),
        null,
        null);
  }

  Socket facing(String otherNode, int otherPort) {
    return new Socket(node, port, name, otherNode, otherPort);
  }

  /**
   * As the fabric's tables spell it; the tools leave out leading zeros.
   *
   * @throws NumberFormatException unless it is up to 16 hexadecimal digits, perhaps after 0x
   */
  static String guid(String text) {
    String digits = text.regionMatches(true, 0, "0x", 0, 2) ? text.substring(2) : text;
    return "0x" + HexFormat.of().toHexDigits(Long.parseUnsignedLong(digits, 16));
  }
}
