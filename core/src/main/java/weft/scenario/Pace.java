package weft.scenario;

import weft.fabric.Fabric;

/** How fast a job goes, and how much there is to simulate, foreseen within a small factor. */
public final class Pace {
  private Pace() {}

  /** Roughly how long an operation takes when its job is alone and never pauses. */
  public static double operationNs(Job job, Scenario scenario) {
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
  public static double packets(Job job, Scenario scenario) {
    double perMessage = Math.ceil((double) job.sizeBytes() / scenario.settings().packetBytes());
    return Math.max(1, perMessage) * messages(job) * job.ranks();
  }

  /** Of the whole job, with its pauses. */
  public static double packetsPerNs(Job job, Scenario scenario) {
    return packets(job, scenario) / cycleNs(job, scenario);
  }

  /** From the start of one operation to that of the next. */
  public static double cycleNs(Job job, Scenario scenario) {
    return job.pattern() == Pattern.CHECKPOINT
        ? Math.max(operationNs(job, scenario), (double) job.intervalNs())
        : operationNs(job, scenario) + job.intervalNs();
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
