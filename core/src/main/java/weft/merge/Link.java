package weft.merge;

import java.util.Arrays;
import java.util.OptionalLong;
import java.util.stream.Stream;
import weft.merge.Envelope.Point;
import weft.table.TimeRange;

/**
 * What two hosts' dealings with each other say about the lead of the second one's clock over the
 * first one's. All times are on the first one's clock.
 */
final class Link {
  /** Twice the rate at which NTP may slew a clock; crystals are off by far less. */
  static final double MAX_DRIFT = 1e-3;

  /** How far apart ranks leave a collective at the least, for weighing that against messages. */
  private static final long EXIT_SPREAD_NS = 5_000;

  /** The same for MPI_Init and MPI_Finalize, which is what a link with few exits rests on. */
  private static final long LOOSE_EXIT_SPREAD_NS = 1_000_000;

  /** The error given to an offset that is bounded on one side only. */
  private static final double ONE_SIDED_ERROR_NS = 1e9;

  /** A difference between the second host and the first, and how far off it may be. */
  record Estimate<T>(T value, double error) {}

  final int first;
  final int second;
  private final TimeRange span;

  /** Upper bounds on the lead. */
  private final Envelope outward;

  /** Upper bounds on the negated lead. */
  private final Envelope inward;

  /** The lead, if both left a collective at the same moment. */
  private final Envelope exits;

  Link(int first, int second, TimeRange span) {
    this.first = first;
    this.second = second;
    this.span = span;
    outward = new Envelope(span);
    inward = new Envelope(span);
    exits = new Envelope(span);
  }

  void add(int from, long fromNs, long toNs) {
    if (from == first) {
      outward.add(fromNs, toNs - fromNs);
    } else {
      inward.add(toNs, toNs - fromNs);
    }
  }

  void addExits(long firstNs, long secondNs) {
    exits.addIfFirst(firstNs, secondNs - firstNs);
  }

  /** Reports the precedences that were kept. */
  void forEach(Precedences visitor) {
    for (Point point : outward.points()) {
      visitor.precedes(first, point.timeNs(), second, point.timeNs() + point.valueNs());
    }
    for (Point point : inward.points()) {
      visitor.precedes(second, point.timeNs() - point.valueNs(), first, point.timeNs());
    }
  }

  /** How fast the lead grows, from whichever evidence tells it best; zero if none does. */
  Estimate<Double> drift() {
    Point[] out = outward.points();
    Point[] in = inward.points();
    Trend back = Trend.of(in);
    Trend trend =
        Stream.of(Trend.of(out), new Trend(-back.slope(), back.error()), Trend.of(exits.points()))
            .reduce((a, b) -> b.error() < a.error() ? b : a)
            .orElseThrow();
    if (trend.error() < MAX_DRIFT) {
      return new Estimate<>(trend.slope(), trend.error());
    }
    return new Estimate<>(leastDrift(out, in), MAX_DRIFT);
  }

  /** The shift of the second host, less that of the first, to add to {@code clocks}. */
  Estimate<Long> offset(ClockMap[] clocks) {
    long[] out = leads(outward, 1, clocks);
    long[] in = leads(inward, -1, clocks);
    long[] together = leads(exits, 1, clocks);
    boolean twoSided = out.length > 0 && in.length > 0;
    long gapNs = twoSided ? out[0] - in[in.length - 1] : Long.MAX_VALUE;
    if (together.length > 0) {
      long spreadNs =
          together[together.length * 3 / 4]
              - together[together.length / 4]
              + (together.length < Trend.MIN_POINTS ? LOOSE_EXIT_SPREAD_NS : EXIT_SPREAD_NS);
      if (spreadNs < Math.abs(gapNs) / 2) {
        return new Estimate<>(-together[(together.length - 1) / 2], (double) spreadNs);
      }
    }
    if (gapNs < 0) {
      long leadNs = Math.floorDiv(out[out.length / 2] + in[in.length / 2], 2);
      return new Estimate<>(-leadNs, (double) -gapNs);
    }
    // A wide gap comes of waiting, so its middle means nothing: move no further than needed.
    long insetNs = twoSided ? Math.min(gapNs / 2, SlackGraph.MAX_LATENCY_NS) : 0;
    long leadNs = out.length > 0 ? Math.min(0, out[0] - insetNs) : 0;
    leadNs = in.length > 0 ? Math.max(leadNs, in[in.length - 1] + insetNs) : leadNs;
    return new Estimate<>(-leadNs, twoSided ? gapNs / 2.0 : ONE_SIDED_ERROR_NS);
  }

  /** Adds the least slack in each direction under {@code clocks}, unless they are hopeless. */
  void constrain(ClockMap[] clocks, long hopelessNs, SlackGraph graph) {
    OptionalLong out = Arrays.stream(leads(outward, 1, clocks)).min();
    OptionalLong in = Arrays.stream(leads(inward, -1, clocks)).max();
    if (out.isEmpty() || in.isEmpty() || out.getAsLong() - in.getAsLong() >= -hopelessNs) {
      out.ifPresent(lead -> graph.add(first, second, lead));
      in.ifPresent(lead -> graph.add(second, first, -lead));
    }
  }

  /** The leads that remain under {@code clocks}, sorted. */
  private long[] leads(Envelope envelope, int sign, ClockMap[] clocks) {
    return Arrays.stream(envelope.points())
        .mapToLong(
            point ->
                clocks[second].applyAsLong(point.timeNs() + sign * point.valueNs())
                    - clocks[first].applyAsLong(point.timeNs()))
        .sorted()
        .toArray();
  }

  /** The drift nearest to zero at which a line passes between the bounds; zero if none does. */
  private double leastDrift(Point[] out, Point[] in) {
    double low = -MAX_DRIFT;
    double high = MAX_DRIFT;
    for (Point above : out) {
      for (Point below : in) {
        double roomNs = (double) (above.valueNs() + below.valueNs());
        long apartNs = above.timeNs() - below.timeNs();
        if (apartNs > 0) {
          high = Math.min(high, roomNs / apartNs);
        } else if (apartNs < 0) {
          low = Math.max(low, roomNs / apartNs);
        }
      }
    }
    if (low > high || (low <= 0 && high >= 0)) {
      return 0;
    }
    // Drift is proven, so leave room for latency, without following a bound that is far off.
    double inset = Math.min((high - low) / 2, 2.0 * SlackGraph.MAX_LATENCY_NS / span.durationNs());
    return low > 0 ? low + inset : high - inset;
  }
}
