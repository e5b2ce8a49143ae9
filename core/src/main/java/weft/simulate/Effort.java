package weft.simulate;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import weft.scenario.Job;
import weft.scenario.Pattern;
import weft.scenario.Scenario;
import weft.scenario.Window;
import weft.units.Human;

/** Foresees, within a small factor, how much work and memory one trial of a scenario takes. */
final class Effort {
  /** Half an hour or so. */
  static final double MOST_PACKETS = 2e9;

  /** Past this, the user has to wait for minutes. */
  private static final double MANY_PACKETS = 2e8;

  // These fit the heap of 640 MB.
  private static final double MOST_RANKS = 200_000;
  private static final double MOST_OPERATIONS = 1e7;
  private static final double MOST_PACKETS_UNDER_WAY = 4e6;

  /** Each is a row of the run. */
  private static final double MOST_MESSAGES = 2e8;

  private static final double LONGEST_NS = 20 * 86_400e9;

  /** What to change about the job with this index. */
  record Remark(int job, String text) {}

  private final Scenario scenario;
  private final List<Job> jobs;
  private final double hostBytesPerNs;

  /** All jobs go on until the slowest has ended what it began in the window. */
  private final double spanNs;

  Effort(Scenario scenario) {
    this.scenario = scenario;
    jobs = scenario.jobs();
    long linkBitsPerSecond =
        scenario.fabric().channels().stream().mapToLong(c -> c.bitsPerSecond()).max().orElse(1);
    hostBytesPerNs = Math.min(linkBitsPerSecond / 8.0, scenario.drainBytesPerSecond()) / 1e9;
    spanNs = Window.suiting(scenario).endNs() + operationNs(jobs.get(most(this::operationNs)));
  }

  long spanNs() {
    return (long) Math.ceil(spanNs);
  }

  /** Why the scenario is not worth starting. */
  Optional<Remark> objection() {
    String shorten = howToShorten();
    return over(MOST_RANKS, Job::ranks, "ranks", "lower nodes or ranks_per_node")
        .or(() -> over(MOST_PACKETS, this::packets, "packets", shorten))
        .or(() -> over(MOST_MESSAGES, this::messages, "messages", shorten))
        .or(() -> over(MOST_OPERATIONS, this::operations, "operations", shorten))
        .or(this::overfullBuffers)
        .or(this::endlessOperation);
  }

  Optional<Remark> warning() {
    double packets = total(this::packets);
    String text = "expect minutes for about " + Human.number(packets) + " packets; or else ";
    return packets > MANY_PACKETS
        ? Optional.of(new Remark(most(this::packets), text + howToShorten()))
        : Optional.empty();
  }

  private String howToShorten() {
    Job slowest = jobs.get(most(this::operationNs));
    return operationNs(slowest) < spanNs / 8
        ? "shorten duration and warm_up, or lengthen the interval"
        : "lower the size or the ranks of '%s', or raise a rate: its operation takes about %s"
            .formatted(slowest.name(), Human.seconds(operationNs(slowest) / 1e9));
  }

  private Optional<Remark> overfullBuffers() {
    double room =
        scenario.fabric().channels().size() * (double) scenario.settings().bufferPackets();
    return room <= MOST_PACKETS_UNDER_WAY
        ? Optional.empty()
        : over(
            MOST_PACKETS_UNDER_WAY,
            job ->
                job.ranks() * packetsPerMessage(job) * (job.pattern() == Pattern.STENCIL ? 6 : 1),
            "packets under way at once",
            "lower buffer or size");
  }

  private Optional<Remark> endlessOperation() {
    return spanNs > LONGEST_NS
        ? Optional.of(
            new Remark(most(this::operationNs), "it would last over 20 days; " + howToShorten()))
        : Optional.empty();
  }

  private Optional<Remark> over(
      double limit, ToDoubleFunction<Job> amount, String noun, String wayOut) {
    double total = total(amount);
    String text =
        "the scenario needs about %s %s, and the limit is %s; %s"
            .formatted(Human.number(total), noun, Human.number(limit), wayOut);
    return total > limit ? Optional.of(new Remark(most(amount), text)) : Optional.empty();
  }

  private double total(ToDoubleFunction<Job> amount) {
    return jobs.stream().mapToDouble(amount).sum();
  }

  private int most(ToDoubleFunction<Job> amount) {
    return IntStream.range(0, jobs.size())
        .boxed()
        .max(Comparator.comparingDouble(index -> amount.applyAsDouble(jobs.get(index))))
        .orElseThrow();
  }

  private double packets(Job job) {
    return messages(job) * packetsPerMessage(job);
  }

  private double messages(Job job) {
    return operations(job) * messagesPerOperation(job);
  }

  private double operations(Job job) {
    double local = localRanks(job);
    double copyNs =
        scenario.settings().hostDelayNs()
            + Math.max(1, job.sizeBytes()) * 1e9 / scenario.settings().localBytesPerSecond();
    return (job.ranks() - local) * repetitions(job, operationNs(job))
        + local * repetitions(job, messagesPerOperation(job) * copyNs);
  }

  private double repetitions(Job job, double operationNs) {
    return Math.max(1, spanNs / (operationNs + job.intervalNs()));
  }

  /** Ranks that never leave their host are not slowed by the fabric, and repeat far more often. */
  private static double localRanks(Job job) {
    if (job.pattern() == Pattern.PAIRS || job.pattern() == Pattern.INCAST) {
      return job.ranksPerNode() - 1;
    }
    return job.nodes() == 1 && !job.pattern().isIo() ? job.ranks() : 0;
  }

  private double packetsPerMessage(Job job) {
    return Math.max(1, Math.ceil(job.sizeBytes() / (double) scenario.settings().packetBytes()));
  }

  /** At the pace of its narrowest place: a host, the servers, or the target of an incast. */
  private double operationNs(Job job) {
    double bytesPerNs = Math.min(hostBytesPerNs, job.bytesPerSecond() / 1e9);
    if (job.pattern().isIo()) {
      double server = Math.min(hostBytesPerNs, scenario.servers().drainBytesPerSecond() / 1e9);
      bytesPerNs = Math.min(bytesPerNs, server * scenario.servers().count() / job.nodes());
    } else if (job.pattern() == Pattern.INCAST) {
      bytesPerNs = Math.min(bytesPerNs, hostBytesPerNs / job.nodes());
    }
    double latencyNs =
        scenario.settings().hostDelayNs() + 3.0 * scenario.settings().switchDelayNs();
    double hostBytes = (double) Math.max(1, job.sizeBytes()) * job.ranksPerNode();
    return messagesPerOperation(job) * (latencyNs + hostBytes / bytesPerNs);
  }

  private static double messagesPerOperation(Job job) {
    if (job.pattern() == Pattern.ALL_TO_ALL) {
      return job.ranks() - 1;
    }
    int doublings = Integer.SIZE - Integer.numberOfLeadingZeros(job.ranks() - 1);
    return job.pattern() == Pattern.ALLREDUCE
        ? doublings
        : job.pattern() == Pattern.STENCIL ? 6 : 1;
  }
}
