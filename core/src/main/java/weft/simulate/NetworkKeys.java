package weft.simulate;

import java.util.List;
import java.util.function.Function;
import weft.sim.Settings;

/** Reads the simulator's settings from the top level of a scenario. */
final class NetworkKeys {

  private NetworkKeys() {}

  /** A link has as many lanes as the jobs use, unless the file says otherwise. */
  static Settings read(Section top, int lanesInUse) {
    Settings usual = Settings.DEFAULTS;
    int packet =
        top.get("packet")
            .map(entry -> size(entry, Settings.LEAST_PACKET_BYTES))
            .orElse(usual.packetBytes());
    int lanes = top.get("lanes").map(entry -> lanes(entry, lanesInUse)).orElse(lanesInUse);
    return new Settings(
        packet,
        top.get("header").map(entry -> size(entry, 0)).orElse(usual.headerBytes()),
        top.get("buffer").map(entry -> buffer(entry, packet, lanes)).orElse(usual.bufferPackets()),
        lanes,
        top.get("switch_delay").map(NetworkKeys::delayNs).orElse(usual.switchDelayNs()),
        top.get("host_delay").map(NetworkKeys::delayNs).orElse(usual.hostDelayNs()),
        top.get("local_rate").map(NetworkKeys::localRate).orElse(usual.localBytesPerSecond()),
        top.get("routing").map(NetworkKeys::isAdaptive).orElse(usual.adaptive()),
        top.get("seed").map(Entry::whole).orElse(usual.seed()));
  }

  private static boolean isAdaptive(Entry entry) {
    return entry.oneOf(List.of("static", "adaptive"), Function.identity()).equals("adaptive");
  }

  private static int size(Entry entry, int leastBytes) {
    long bytes = entry.bytes();
    if (bytes < leastBytes || bytes > Settings.MOST_BYTES) {
      throw entry.mistake("choose a size from " + leastBytes + "B to 64KiB");
    }
    return (int) bytes;
  }

  private static int lanes(Entry entry, int lanesInUse) {
    int lanes = entry.whole(1, Settings.MOST_LANES);
    if (lanes < lanesInUse) {
      throw entry.mistake(
          "a job uses lane %d, and lanes count from 0; raise it to %d"
              .formatted(lanesInUse - 1, lanesInUse));
    }
    return lanes;
  }

  private static int buffer(Entry entry, int packetBytes, int lanes) {
    long packets = entry.text().matches("\\d+") ? entry.whole() : entry.bytes() / packetBytes;
    if (packets < lanes || packets > Settings.MOST_BUFFER_PACKETS) {
      throw entry.mistake(
          "that is %d packets; choose from %d (one for each lane) to 1,024, or a size such as \"64KiB\""
              .formatted(packets, lanes));
    }
    return (int) packets;
  }

  private static double localRate(Entry entry) {
    double bytesPerSecond = entry.bytesPerSecond();
    if (Double.isInfinite(bytesPerSecond)) {
      throw entry.mistake("a copy has to take time; give a rate such as \"20GB/s\"");
    }
    return bytesPerSecond;
  }

  private static long delayNs(Entry entry) {
    long delayNs = entry.nanoseconds();
    if (delayNs > Settings.LONGEST_DELAY_NS) {
      throw entry.mistake("a delay is at most 1 s; give a unit, as in \"90ns\"");
    }
    return delayNs;
  }
}
