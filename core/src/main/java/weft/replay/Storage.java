package weft.replay;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import weft.fabric.Channel;
import weft.fabric.Fabric;
import weft.fabric.Terminal;
import weft.sim.Task;

/**
 * Where the job, the writers and their servers are.
 *
 * @param sources by writer
 * @param servers by writer
 * @param drainBytesPerSecond how fast each server takes writes
 */
record Storage(
    Site site,
    double efficiency,
    List<Terminal> sources,
    List<Terminal> servers,
    double drainBytesPerSecond) {
  /** Two estimates of one link's rate agree within this factor. */
  private static final double SAME = 1.33;

  /** Writes this much faster than the job's transfers went into a cache. */
  private static final double CACHED = 4;

  /** How much faster the links are that are no bottleneck. */
  private static final double AMPLE = 16;

  private static final String SERVER = "storage";

  /** Whether the fabric has every host that the run names. */
  static boolean isOn(Fabric fabric, Spread job, List<Writer> writers) {
    List<String> hosts = new ArrayList<>(job.names());
    for (Writer writer : writers) {
      hosts.add(writer.host());
      hosts.add(Objects.requireNonNullElse(writer.server(), ""));
    }
    return !job.names().isEmpty()
        && hosts.stream().noneMatch(host -> fabric.terminalsOf(host).isEmpty());
  }

  static Storage on(Fabric fabric, Model model, List<Writer> writers) {
    Spread spread = model.trace().spread();
    return new Storage(
        Site.of(fabric, spread, Site.usualPlacement(fabric, spread), 1),
        model.efficiency(),
        writers.stream().map(writer -> fabric.terminal(writer.host())).toList(),
        writers.stream().map(w -> fabric.terminal(Objects.requireNonNull(w.server()))).toList(),
        Task.UNLIMITED);
  }

  /**
   * For a run that does not say what it shared: two switches, with the writers on one, a server on
   * the other, and the job's hosts on each in turn.
   *
   * @param written the writers' throughput
   * @param sent the job's meanwhile, in one direction
   */
  static Storage behindOneLink(Model model, List<Writer> writers, double written, double sent) {
    Spread spread = model.trace().spread();
    double carried = written + sent;
    double ofHost = model.calibration().costs().remote().bytesPerSecond();
    boolean measured = model.calibration().knowsBandwidth(true);
    int across = spread.hosts() / 2;
    double ofJob = measured ? ofHost * across : carried;
    boolean slowServer = ofJob > SAME * carried;
    double shared = slowServer || carried > CACHED * ofJob ? ofJob : carried;

    Fabric.Builder builder = new Fabric.Builder();
    int[] sides = {builder.addSwitch("near"), builder.addSwitch("far")};
    builder.connect(sides[0], 1, sides[1], 1, bits(shared));
    long ample = bits(AMPLE * shared);
    int port = 2;
    for (int host = 0; host < spread.hosts(); host++) {
      long rate = shared > SAME * ofJob || (measured && spread.hosts() > 2) ? bits(ofHost) : ample;
      builder.connect(builder.addHost("job" + host), 1, sides[host % 2], port++, rate);
    }
    builder.connect(builder.addHost(SERVER), 1, sides[1], port++, ample);
    Map<String, String> names = new HashMap<>();
    for (Writer writer : writers) {
      String name = "writer" + names.size();
      if (names.putIfAbsent(writer.host(), name) == null) {
        builder.connect(builder.addHost(name), 1, sides[0], port++, ample);
      }
    }
    Fabric fabric = builder.build();
    return new Storage(
        new Site(fabric, spread, spread.hostOf().stream().map(fabric.terminals()::get).toList()),
        1,
        writers.stream()
            .map(w -> fabric.terminal(Objects.requireNonNull(names.get(w.host()))))
            .toList(),
        writers.stream().map(writer -> fabric.terminal(SERVER)).toList(),
        slowServer ? written : Task.UNLIMITED);
  }

  /** Of the slowest link. */
  double sharedBytesPerSecond() {
    return site.fabric().channels().stream().mapToDouble(Channel::bitsPerSecond).min().orElseThrow()
        / Byte.SIZE;
  }

  /** With servers that take so much between them. */
  Storage draining(double bytesPerSecond) {
    return new Storage(
        site, efficiency, sources, servers, bytesPerSecond / servers.stream().distinct().count());
  }

  private static long bits(double bytesPerSecond) {
    return Math.max(1, Math.round(bytesPerSecond * Byte.SIZE));
  }
}
