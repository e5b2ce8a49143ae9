package weft.scenario;

import weft.fabric.Fabric;

/**
 * The stretch of simulated time that is measured. Queues fill before it, and the jobs go on after
 * it until the operations that began in it are over.
 */
public record Window(long startNs, long endNs) {
  private static final double LEAST_WARM_UP_NS = 20_000;
  private static final double LEAST_NS = 200_000;
  private static final double WARM_UP_OPERATIONS = 2;
  private static final double OPERATIONS = 6;

  /** About a second of work. A longer operation or pause is seen once, or in part. */
  private static final double PACKETS = 4e6;

  public long durationNs() {
    return endNs - startNs;
  }

  /** The scenario's own, or one that holds several operations of each job and its longest pause. */
  public static Window suiting(Scenario scenario) {
    if (scenario.window() != null) {
      return scenario.window();
    }
    double operationNs = 0;
    double cycleNs = 0;
    double packetsPerNs = 0;
    for (Job job : scenario.jobs()) {
      double ownNs = operationNs(job, scenario);
      operationNs = Math.max(operationNs, ownNs);
      cycleNs = Math.max(cycleNs, ownNs + job.intervalNs());
      packetsPerNs += packets(job, scenario) / (ownNs + job.intervalNs());
    }
    double affordableNs = Math.max(operationNs, PACKETS / packetsPerNs);
    double lengthNs =
        Math.min(affordableNs, Math.max(LEAST_NS, Math.max(OPERATIONS * operationNs, cycleNs)));
    double startNs =
        Math.min(
            PACKETS / packetsPerNs / 2,
            Math.max(LEAST_WARM_UP_NS, WARM_UP_OPERATIONS * operationNs));
    return new Window((long) startNs, (long) (startNs + lengthNs));
  }

  /** Roughly how long an operation takes when its job is alone and never pauses. */
  static double operationNs(Job job, Scenario scenario) {
    double linkBytesPerSecond =
        Math.min(meanBytesPerSecond(scenario.fabric()), scenario.drainBytesPerSecond());
    double hostBytes = (double) job.sizeBytes() * job.ranksPerNode() * messages(job);
    double seconds = hostBytes / Math.min(linkBytesPerSecond, job.bytesPerSecond());
    double allBytes = hostBytes * job.nodes();
    if (job.pattern().isIo()) {
      Servers servers = scenario.servers();
      double each = Math.min(linkBytesPerSecond, servers.drainBytesPerSecond());
      seconds = Math.max(seconds, allBytes / Math.max(1, servers.count()) / each);
    } else if (job.pattern() == Pattern.INCAST) {
      seconds = Math.max(seconds, allBytes / linkBytesPerSecond);
    }
    return seconds * 1e9 + messages(job) * (2000.0 + scenario.settings().hostDelayNs());
  }

  /** Of one operation of all ranks. */
  static double packets(Job job, Scenario scenario) {
    double perMessage = Math.ceil((double) job.sizeBytes() / scenario.settings().packetBytes());
    return Math.max(1, perMessage) * messages(job) * job.ranks();
  }

  private static double messages(Job job) {
    return switch (job.pattern()) {
      case STENCIL -> 6;
      case ALL_TO_ALL -> Math.max(1, job.ranks() - 1);
      case ALLREDUCE -> Math.max(1, Math.log(job.ranks()) / Math.log(2));
      default -> 1;
    };
  }

  private static double meanBytesPerSecond(Fabric fabric) {
    return fabric.terminals().stream()
            .mapToLong(terminal -> fabric.channels().get(terminal.channel()).bitsPerSecond())
            .average()
            .orElse(Fabric.DEFAULT_BITS_PER_SECOND)
        / Byte.SIZE;
  }
}
