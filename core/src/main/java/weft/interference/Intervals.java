package weft.interference;

import java.util.List;
import java.util.OptionalLong;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import weft.scenario.Job;
import weft.scenario.Scenario;

/**
 * A scenario's I/O interval is the shortest of its I/O jobs'. When it changes, every other I/O job
 * keeps what it has beyond that, so that a rare one stays rare.
 */
final class Intervals {
  private static final double[] ROUND = {1, 1.5, 2, 3, 5, 7, 10};

  private Intervals() {}

  /** Empty if no job does I/O. */
  static OptionalLong of(Scenario scenario) {
    return scenario.jobs().stream().filter(Factor.Side.IO::has).mapToLong(Job::intervalNs).min();
  }

  static Scenario set(Scenario scenario, long intervalNs) {
    long shiftNs = intervalNs - of(scenario).orElse(0);
    return scenario.withJobs(
        job ->
            job.pattern().isIo()
                ? job.withLoad(job.nodes(), job.sizeBytes(), job.intervalNs() + shiftNs)
                : job);
  }

  /** The scenario's own, and round ones on both sides of the centre, closest together near it. */
  static List<Long> around(double centreNs, long ownNs) {
    // Far below the centre all intervals do the same, so one is enough.
    double farNs = ownNs < 0.1 * centreNs ? 0.2 * centreNs : 0.04 * centreNs;
    LongStream below =
        DoubleStream.of(farNs, 0.5 * centreNs, 0.99 * centreNs).mapToLong(Intervals::down);
    LongStream above = DoubleStream.of(1.01, 1.6, 3, 12).mapToLong(f -> up(f * centreNs));
    return LongStream.concat(LongStream.of(ownNs), LongStream.concat(below, above))
        .distinct()
        .sorted()
        .boxed()
        .toList();
  }

  private static long down(double ns) {
    return (long) roundNear(ns).filter(round -> round <= ns).max().orElse(0);
  }

  private static long up(double ns) {
    return (long) Math.ceil(roundNear(ns).filter(round -> round >= ns).min().orElse(ns));
  }

  private static DoubleStream roundNear(double ns) {
    double decade = Math.pow(10, Math.floor(Math.log10(Math.max(1, ns))));
    return DoubleStream.of(ROUND).map(step -> step * decade);
  }
}
