package weft.source.snapshot;

import static weft.table.EventType.CONGESTION;
import static weft.table.EventType.DISCARD;
import static weft.table.EventType.LINK_DOWN;
import static weft.table.EventType.LINK_ERROR;
import static weft.table.EventType.LINK_RECOVERY;
import static weft.table.EventType.OTHER;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import weft.table.EventType;

/**
 * A counter whose increase is an event, under one name for all tools.
 *
 * @param bits of InfiniBand's basic counter, which stops at its maximum
 * @param extended read from the 64-bit twin of that
 */
record PortCounter(String name, EventType type, int bits, boolean extended) {
  private static final int WIDE = 63;
  private static final Pattern FILLER = Pattern.compile("^ib\\.|[^a-z0-9]");
  private static final Pattern EXTENDED = Pattern.compile("ext(ended)?$");
  private static final Pattern ENDING = Pattern.compile("s?(counter)?(ext|extended)?$");
  private static final Map<String, PortCounter> KNOWN = new HashMap<>();

  static {
    know("SymbolErrorCounter", LINK_ERROR, 16, "phy_symbol_errors");
    know("LinkErrorRecoveryCounter", LINK_RECOVERY, 8);
    know("LinkDownedCounter", LINK_DOWN, 8, "link_down", "Link_Down_IB");
    know("PortRcvErrors", LINK_ERROR, 16);
    know("PortRcvRemotePhysicalErrors", LINK_ERROR, 16);
    know("PortRcvSwitchRelayErrors", DISCARD, 16);
    know("PortXmitDiscards", DISCARD, 16);
    know("PortXmitConstraintErrors", DISCARD, 8);
    know("PortRcvConstraintErrors", DISCARD, 8);
    know("LocalLinkIntegrityErrors", LINK_ERROR, 4);
    know("ExcessiveBufferOverrunErrors", LINK_ERROR, 4, "excessive_buffer_errors");
    know("VL15Dropped", DISCARD, 16);
    know("QP1Dropped", DISCARD, 16);
    know("PortXmitWait", CONGESTION, 32);
    know("phy_effective_errors", LINK_ERROR, WIDE, "Effective_Errors");
    // These only say why the counters above rose.
    know("PortLocalPhysicalErrors", OTHER, 16);
    know("PortMalformedPktErrors", OTHER, 16, "PortMalformedPacketErrors");
    know("PortBufferOverrunErrors", OTHER, 16);
    know("PortDLIDMappingErrors", OTHER, 16);
    know("PortVLMappingErrors", OTHER, 16);
    know("PortLoopingErrors", OTHER, 16);
    know("PortInactiveDiscards", OTHER, 16);
    know("PortNeighborMTUDiscards", OTHER, 16);
    know("PortSwLifetimeLimitDiscards", OTHER, 16);
    know("PortSwHOQLifetimeLimitDiscards", OTHER, 16);
    // Ethernet and Slingshot.
    know("rx_errors", LINK_ERROR, WIDE, "rx_errs");
    know("tx_errors", LINK_ERROR, WIDE, "tx_errs");
    know("rx_dropped", DISCARD, WIDE, "rx_drop");
    know("tx_dropped", DISCARD, WIDE, "tx_drop");
    know("hni_pcs_uncorrected_cw", LINK_ERROR, WIDE);
    for (int trafficClass = 0; trafficClass < 8; trafficClass++) {
      know("hni_rx_paused_" + trafficClass, CONGESTION, WIDE);
      know("hni_tx_paused_" + trafficClass, CONGESTION, WIDE);
    }
  }

  /** In any tool's spelling. Empty for counters of traffic, and for all else. */
  static Optional<PortCounter> named(String name) {
    String plain = plain(name);
    return Optional.ofNullable(KNOWN.get(stem(plain)))
        .map(counter -> EXTENDED.matcher(plain).find() ? counter.widened() : counter);
  }

  PortCounter widened() {
    return new PortCounter(name, type, bits, true);
  }

  /** The same counter of one of a host's devices. */
  PortCounter of(String device) {
    return device.isEmpty() ? this : new PortCounter(name + "#" + device, type, bits, extended);
  }

  boolean isDetail() {
    return type == OTHER;
  }

  /**
   * Some devices copy a stuck counter into its extended twin. That shows at 65,535, which a counter
   * seldom hits by chance, but not at 15 or 255.
   */
  boolean isStuckAt(long value) {
    return value == (1L << bits) - 1 && (!extended || bits >= 16);
  }

  /** In lower case, without punctuation. */
  static String plain(String name) {
    return FILLER.matcher(name.toLowerCase(Locale.ROOT)).replaceAll("");
  }

  private static String stem(String plain) {
    return ENDING.matcher(plain).replaceFirst("");
  }

  private static void know(String name, EventType type, int bits, String... aliases) {
    PortCounter counter = new PortCounter(name, type, bits, false);
    KNOWN.put(stem(plain(name)), counter);
    for (String alias : aliases) {
      KNOWN.put(stem(plain(alias)), counter);
    }
  }
}
