package weft.interference;

import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weft.fabric.Terminal;
import weft.scenario.Job;
import weft.scenario.Layout;
import weft.scenario.Pattern;
import weft.scenario.Scenario;
import weft.sim.Settings;

/**
 * The I/O interval at which clients that never waited would ask for all that the servers can move.
 * For one job, that is clients / servers x size / rate, less the time of a request on an idle
 * fabric. It knows the links of the hosts and nothing of those between switches.
 */
final class ClosedForm {
  private static final double LONGEST_NS = 1e18;
  private static final double PRECISION_NS = 0.25;

  /** All clients of a job, which take {@code idleNs} to move {@code bytes} if nothing is shared. */
  private record Clients(Job job, double bytes, double idleNs) {
    double bytesPerNs(double moreNs) {
      double intervalNs = job.intervalNs() + moreNs;
      return bytes
          / (job.pattern() == Pattern.CHECKPOINT
              ? Math.max(idleNs, intervalNs)
              : idleNs + intervalNs);
    }
  }

  private final Scenario scenario;
  private final Layout layout;
  private final List<Clients> clients;

  ClosedForm(Scenario given) {
    scenario = Intervals.set(given, 0);
    layout = Layout.of(scenario);
    clients =
        IntStream.range(0, scenario.jobs().size())
            .filter(index -> scenario.jobs().get(index).pattern().isIo())
            .mapToObj(this::clients)
            .toList();
  }

  /** Null if the servers keep up at any interval. Reads and writes load opposite directions. */
  @Nullable Long thresholdNs() {
    double ns = Math.max(thresholdNs(true), thresholdNs(false));
    return ns < 1 ? null : Math.round(ns);
  }

  /** What the clients would move at an I/O interval of 0, if each had the fabric to itself. */
  double unhinderedBytesPerSecond() {
    return 1e9 * clients.stream().mapToDouble(each -> each.bytesPerNs(0)).sum();
  }

  /** What a light load's cycle has besides its interval: nothing, if that is a checkpoint's. */
  double timeBeyondIntervalNs() {
    return clients.stream()
        .mapToDouble(each -> each.job().pattern() == Pattern.CHECKPOINT ? 0 : each.idleNs())
        .min()
        .orElse(0);
  }

  private double thresholdNs(boolean reading) {
    List<Clients> some =
        clients.stream().filter(each -> reading == (each.job().pattern() == Pattern.READ)).toList();
    double drain = reading ? Double.POSITIVE_INFINITY : scenario.servers().drainBytesPerSecond();
    double capacity =
        layout.servers().stream()
            .limit(some.stream().mapToInt(each -> each.job().ranks()).max().orElse(0))
            .mapToDouble(server -> Math.min(bytesPerNs(server), drain / 1e9))
            .sum();
    double low = 0;
    double high = LONGEST_NS;
    while (high - low > Math.max(PRECISION_NS, 4 * Math.ulp(high))) {
      double middle = (low + high) / 2;
      if (some.stream().mapToDouble(each -> each.bytesPerNs(middle)).sum() > capacity) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private Clients clients(int index) {
    Job job = scenario.jobs().get(index);
    List<Terminal> ranks = layout.ranks().get(index);
    double links = ranks.stream().distinct().mapToDouble(this::bytesPerNs).sum();
    double rate = Math.min(links, job.nodes() * job.bytesPerSecond() / 1e9);
    double bytes = (double) job.sizeBytes() * job.ranks();
    OptionalDouble latencyNs =
        IntStream.range(0, ranks.size())
            .mapToDouble(n -> latencyNs(job, ranks.get(n), n))
            .average();
    return new Clients(job, bytes, bytes / rate + Math.max(1, latencyNs.orElse(0)));
  }

  /** Each switch holds the last packet once more. A read is asked for first. */
  private double latencyNs(Job job, Terminal client, int rank) {
    Settings settings = scenario.settings();
    Terminal server = layout.servers().get(rank % layout.servers().size());
    int switches = Math.max(0, scenario.fabric().path(client.id(), server.id()).length - 1);
    double delaysNs = settings.hostDelayNs() + (double) switches * settings.switchDelayNs();
    return (job.pattern() == Pattern.READ ? 2 : 1) * delaysNs
        + switches * (Math.min(job.sizeBytes(), settings.packetBytes()) / bytesPerNs(client));
  }

  /** Of payload. */
  private double bytesPerNs(Terminal terminal) {
    Settings settings = scenario.settings();
    double wire = scenario.fabric().channels().get(terminal.channel()).bitsPerSecond() / 8.0;
    double payload =
        wire * settings.packetBytes() / (settings.packetBytes() + settings.headerBytes());
    return Math.min(payload, scenario.drainBytesPerSecond()) / 1e9;
  }
}
