package weft.trial;

import java.util.Arrays;

/** A drawn program and machine, on which the cause can act and be told, and what the run shows. */
final class Plan {
  enum Pattern {
    STENCIL,
    PAIRS,
    ALLREDUCE,
    ALL_TO_ALL,
    PIPELINE
  }

  /** What the program's exchange moves at most, which bounds the time to simulate it. */
  private static final double TRAFFIC_BYTES = 1.2e9;

  final Cause cause;
  final long seed;

  /** Chooses between the two forms that several causes have. */
  final boolean variant;

  final int ranks;
  final int perHost;
  final int adapters;
  final int leaves;
  final int uplinks;
  final int servers;
  final boolean slingshot;
  final boolean adaptive;
  final boolean scattered;
  final double linkBytesPerSecond;
  final double streamBytesPerSecond;
  final long requestNs;

  final Pattern pattern;
  final boolean blocking;
  final int steps;
  final int stepsPerReduction;
  final long messageBytes;
  final double exchangeShare;
  final long leastComputeNs;
  final double jitter;
  final double ioShare;
  final boolean harmlessNeighbour;

  final boolean showsSwitches;
  final boolean showsFabric;
  final boolean showsNeighbours;
  final boolean showsBaseline;

  Plan(Cause cause, double severity, Dice dice) {
    this.cause = cause;
    seed = dice.seed();
    variant = dice.chance(0.5);
    boolean saturated = cause == Cause.NONE && dice.chance(0.25);
    boolean manyCalls =
        cause == Cause.SMALL_MESSAGES || (cause == Cause.UNEXPECTED_MESSAGES && variant);
    if (cause == Cause.INCAST) {
      ranks = dice.oneOf(16, 24, 32, 48, 64);
      perHost = ranks < 32 ? 1 : dice.oneOf(1, 2);
    } else {
      ranks = manyCalls ? dice.oneOf(8, 16) : dice.oneOf(8, 16, 16, 24, 32, 32, 48, 64);
      // With one rank to a host, a slow host and a rank with more work look the same.
      boolean shared = cause.isAny(Cause.LOAD_IMBALANCE, Cause.SLOW_HOST, Cause.NIC_IMBALANCE);
      perHost = Math.min(ranks / 4, shared ? dice.oneOf(2, 4) : dice.oneOf(1, 1, 2, 4));
    }
    boolean rails = cause == Cause.NIC_IMBALANCE || dice.chance(0.25);
    adapters = rails ? Math.min(perHost, dice.oneOf(2, 4)) : 1;
    leaves = hosts() % 4 == 0 && hosts() >= 8 && (hosts() > 16 || dice.chance(0.5)) ? 4 : 2;
    uplinks = Math.max(1, hosts() / leaves * adapters / dice.oneOf(1, 1, 2));
    servers = dice.oneOf(2, 4, 8);
    slingshot = dice.chance(0.5);
    adaptive = slingshot || dice.chance(0.3);
    scattered = dice.chance(0.5);
    linkBytesPerSecond = (slingshot ? dice.oneOf(100, 200) : dice.oneOf(32, 40, 100)) * 1e9 / 8;
    double servedPerRank = Math.min(6e9, 0.5 * servers * linkBytesPerSecond) / ranks;
    streamBytesPerSecond = Math.min(dice.scale(4e8, 1e9), servedPerRank);
    requestNs = (long) dice.scale(40e3, 200e3);

    // A phase that joins the stages of a pipeline would stall it, which is a second cause.
    boolean joins =
        cause.isAny(Cause.INCAST, Cause.SMALL_MESSAGES, Cause.UNEXPECTED_MESSAGES, Cause.SERIAL_IO);
    pattern =
        dice.oneOf(
            Arrays.stream(Pattern.values())
                .filter(one -> !joins || one != Pattern.PIPELINE)
                .toList());
    blocking = dice.chance(0.5);
    steps = pattern == Pattern.PIPELINE ? 120 : manyCalls ? 16 : dice.oneOf(24, 32, 48);
    stepsPerReduction = pattern == Pattern.PIPELINE ? steps : dice.oneOf(1, 1, 2, 4);
    boolean heavy = saturated || cause.slowsTransfers();
    int fanOut = pattern == Pattern.ALL_TO_ALL ? ranks : pattern == Pattern.PAIRS ? 1 : 4;
    double largest = Math.min(4 << 20, TRAFFIC_BYTES / (ranks * fanOut * steps));
    double bytes = largest * (heavy ? dice.between(0.6, 1) : dice.scale(0.02, 0.5));
    messageBytes = Math.max(4096, (long) bytes / 1024 * 1024);
    if (saturated) {
      exchangeShare = dice.between(0.4, 0.7);
    } else if (cause == Cause.NIC_IMBALANCE) {
      exchangeShare = Math.min(0.85, severity / (1 - severity) / (adapters - 1) * 1.15);
    } else {
      exchangeShare = heavy ? severity * dice.between(0.8, 1.3) : dice.between(0.03, 0.2);
    }
    boolean brief = manyCalls || cause == Cause.INCAST;
    leastComputeNs = heavy ? 0 : (long) (dice.scale(4e7, brief ? 6e7 : 4e8) / steps);
    jitter = dice.between(0.003, 0.015);
    boolean writes = cause == Cause.SLOW_STORAGE || dice.chance(0.35);
    boolean plantsIo = cause.isAny(Cause.SMALL_IO, Cause.SERIAL_IO, Cause.IO_INTERFERENCE);
    ioShare = writes && !plantsIo ? dice.between(0.04, cause == Cause.NONE ? 0.4 : 0.12) : 0;
    harmlessNeighbour = dice.chance(cause == Cause.NONE ? 0.4 : 0.1);

    // An InfiniBand host has no counter for its own slow draining: only its switch port has.
    showsSwitches = dice.chance(0.4) || (cause == Cause.HOST_BACKPRESSURE && !slingshot);
    // A host sees neither the errors of a cable between switches, nor what other hosts write.
    boolean remote = !variant && cause.isAny(Cause.BAD_LINK, Cause.IO_INTERFERENCE);
    showsFabric = showsSwitches || remote || dice.chance(0.4);
    showsNeighbours = dice.chance(0.3) || (remote && cause == Cause.IO_INTERFERENCE);
    // Storage that is slow throughout has no peer to be compared with.
    showsBaseline = dice.chance(0.2) || (cause == Cause.SLOW_STORAGE && !variant);
  }

  int hosts() {
    return ranks / perHost;
  }
}
