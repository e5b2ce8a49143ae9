package weft.topology;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import weft.fabric.Channel;
import weft.fabric.Fabric;
import weft.run.Dataset;

/** How busy each link of a simulated run was, and how long it waited, in slices of time. */
public final class LinkHistory {
  private static final int BITS_PER_WORD = 32;

  private static final String TIMES =
      "SELECT DISTINCT time_ns FROM counters WHERE run = ? AND name = 'port_xmit_wait' ORDER BY 1";
  private static final String READINGS =
      """
      SELECT host, device, list_position(?::BIGINT[], time_ns) - 1 AS edge,
        max(value) FILTER (name = 'port_xmit_data'), max(value) FILTER (name = 'port_xmit_wait')
      FROM counters WHERE run = ? AND edge >= 0 GROUP BY ALL
      """;

  private record Port(String host, String device) {}

  private record Reading(String host, String device, int edge, long words, long waitNs) {}

  private final List<Long> edgesNs;

  // By edge and channel, since the start.
  private final double[][] busyNs;
  private final double[][] waitNs;

  private LinkHistory(List<Long> edgesNs, int channels) {
    this.edgesNs = edgesNs;
    busyNs = new double[edgesNs.size()][channels];
    waitNs = new double[edgesNs.size()][channels];
  }

  /** Slices start and end at readings. Empty if the ports were read less than twice. */
  public static Optional<LinkHistory> of(Dataset data, String run, Fabric fabric, int maxSlices) {
    List<Long> times = data.list(Long.class, TIMES, run);
    int slices = Math.min(maxSlices, times.size() - 1);
    if (slices < 1) {
      return Optional.empty();
    }
    List<Long> edges =
        IntStream.rangeClosed(0, slices)
            .mapToObj(edge -> times.get(edge * (times.size() - 1) / slices))
            .toList();
    LinkHistory history = new LinkHistory(edges, fabric.channels().size());
    Map<Port, Channel> ports = ports(fabric);
    data.forEach(
        Reading.class,
        reading -> {
          Channel channel = ports.get(new Port(reading.host, reading.device));
          if (channel != null) {
            history.busyNs[reading.edge][channel.id()] =
                1e9 * BITS_PER_WORD * (double) reading.words / (double) channel.bitsPerSecond();
            history.waitNs[reading.edge][channel.id()] = (double) reading.waitNs;
          }
        },
        READINGS,
        edges.toString(),
        run);
    return Optional.of(history);
  }

  /** One more than there are slices. */
  public List<Long> edgesNs() {
    return edgesNs;
  }

  public int slices() {
    return edgesNs.size() - 1;
  }

  /** By channel: the share of a slice in which it sent. */
  public double[] busy(int slice) {
    return shares(busyNs, slice);
  }

  /** By channel: the share of a slice in which it had packets and no credit. */
  public double[] waiting(int slice) {
    return shares(waitNs, slice);
  }

  /** A packet counts when it is through, which can take a short slice past the whole. */
  private double[] shares(double[][] totals, int slice) {
    double lengthNs = (double) (edgesNs.get(slice + 1) - edgesNs.get(slice));
    return IntStream.range(0, totals[slice].length)
        .mapToDouble(c -> Math.min(1, (totals[slice + 1][c] - totals[slice][c]) / lengthNs))
        .toArray();
  }

  /** The keys of docs/simulator.md. */
  private static Map<Port, Channel> ports(Fabric fabric) {
    Map<Integer, String> hosts = new HashMap<>();
    fabric.terminals().forEach(terminal -> hosts.put(terminal.channel(), terminal.host()));
    Map<Port, Channel> ports = new HashMap<>();
    for (Channel channel : fabric.channels()) {
      String node = fabric.nodeRow(channel.node()).node();
      String prefix = fabric.nodes().get(channel.node()).isSwitch() ? "" : node + ":";
      ports.put(new Port(hosts.getOrDefault(channel.id(), node), prefix + channel.port()), channel);
    }
    return ports;
  }
}
