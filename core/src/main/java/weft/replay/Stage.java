package weft.replay;

import java.util.List;
import weft.fabric.Fabric;
import weft.fabric.Terminal;
import weft.sim.Settings;
import weft.sim.Simulation;

/**
 * A fresh simulation, and the job's place in it.
 *
 * @param terminals by rank
 * @param efficiency the share of the links' rates that the job's payload gets
 * @param mostIdleNs the longest that the simulation goes on while the job has nothing under way.
 *     The job's clock skips the rest, so steady neighbours cost nothing while it computes
 * @param jitterNs how far the latency varies either way, so that a regular job does not fall into
 *     step with evenly paced packets
 */
record Stage(
    Simulation simulation,
    Spread spread,
    List<Terminal> terminals,
    double efficiency,
    long mostIdleNs,
    long jitterNs) {
  static final long NEVER_SKIP = Long.MAX_VALUE / 2;

  private static final int LEAST_PACKET_BYTES = 256;

  private static final int LEAST_BUFFER_PACKETS = 4;
  private static final double MOST_PACKETS = 1e6;

  /** Switches store and forward, so on a slow link long packets would add much to each hop. */
  private static final double PACKET_SECONDS = 2e-6;

  static Stage alone(
      Fabric fabric,
      Settings settings,
      Spread spread,
      List<Terminal> terminals,
      double efficiency) {
    return new Stage(
        new Simulation(fabric, settings, List.of()), spread, terminals, efficiency, 0, 0);
  }

  /** The simulator's defaults, with packets that suit the rate and keep the work in bounds. */
  static Settings settings(double bytesPerSecond, double bytes) {
    Settings usual = Settings.DEFAULTS;
    double wanted = Math.min(usual.packetBytes(), bytesPerSecond * PACKET_SECONDS);
    int packet =
        (int)
            Math.min(
                Settings.MOST_BYTES,
                Math.max(Math.max(LEAST_PACKET_BYTES, wanted), bytes / MOST_PACKETS));
    int buffer = usual.bufferPackets() * usual.packetBytes() / packet;
    return settings(packet, Math.max(LEAST_BUFFER_PACKETS, buffer));
  }

  static Settings settings(int packetBytes, int bufferPackets) {
    Settings usual = Settings.DEFAULTS;
    return new Settings(
        packetBytes,
        0,
        bufferPackets,
        1,
        usual.switchDelayNs(),
        0,
        usual.localBytesPerSecond(),
        false,
        usual.seed());
  }
}
