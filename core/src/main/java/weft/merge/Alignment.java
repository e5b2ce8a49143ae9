package weft.merge;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds clock maps that put the evidence in order: none if possible, else lines, else bent ones.
 */
final class Alignment {
  private static final int FIRST_WINDOWS = 16;
  private static final int MAX_FITS = 8;
  private static final int MAX_ROUNDS = 24;

  /** Rounds in a row that may bring no gain before the rest is taken to be contradictory. */
  private static final int PATIENCE = 4;

  private final Evidence evidence;
  private final long firstWindowNs;

  /** More disorder than drift can build up during the run: such evidence is false. */
  private final long hopelessNs;

  private Alignment(Evidence evidence) {
    this.evidence = evidence;
    long spanNs =
        IntStream.range(0, evidence.hostCount())
            .mapToLong(host -> evidence.span(host).durationNs())
            .max()
            .orElse(0);
    firstWindowNs = spanNs / FIRST_WINDOWS + 1;
    hopelessNs = (long) (Link.MAX_DRIFT * spanNs) + 10 * SlackGraph.MAX_LATENCY_NS;
  }

  /** A map for each host. That of host 0 is the identity. */
  static ClockMap[] of(Evidence evidence) {
    return evidence.contradictsClocks()
        ? new Alignment(evidence).align()
        : ClockMap.identities(evidence.hostCount());
  }

  private ClockMap[] align() {
    LongSet required = new LongOpenHashSet();
    for (int fit = 1; ; fit++) {
      List<Link> links = Links.of(evidence, required);
      ClockMap[] lines = LineFit.of(evidence, links, hopelessNs);
      Tightest tightest = Tightest.of(evidence, lines, firstWindowNs, hopelessNs);
      // A pair that is far out of order may only have been missing from the links.
      if (fit == MAX_FITS || !required.addAll(tightest.hopelessPairs())) {
        return refine(lines, links, tightest);
      }
    }
  }

  private ClockMap[] refine(ClockMap[] lines, List<Link> links, Tightest tightest) {
    Unshifting unshifting = new Unshifting(lines);
    links.forEach(link -> link.forEach(unshifting));
    tightest.bounds().forEach(b -> unshifting.precedes(b.from, b.fromNs, b.to, b.toNs));
    ClockMap[] clocks = unshifting.clocks();
    boolean unchanged =
        IntStream.range(0, lines.length)
            .allMatch(host -> clocks[host].largestShiftNs() == lines[host].largestShiftNs());
    return bend(
        clocks, unchanged ? tightest : Tightest.of(evidence, clocks, firstWindowNs, hopelessNs));
  }

  /** Bends in ever narrower windows, and keeps the maps that left the least out of order. */
  private ClockMap[] bend(ClockMap[] lines, Tightest first) {
    ClockMap[] clocks = lines;
    ClockMap[] best = lines;
    Tightest tightest = first;
    double leastNs = first.disorderNs();
    long windowNs = firstWindowNs;
    for (int round = 0, idle = 0; leastNs > 0 && round < MAX_ROUNDS && idle < PATIENCE; round++) {
      clocks = Bending.of(clocks, tightest);
      // Halving follows a clock best. What it leaves are single messages, which need narrow
      // windows.
      windowNs = (windowNs >> (1 + 2 * idle)) + 1;
      tightest = Tightest.of(evidence, clocks, windowNs, hopelessNs);
      idle++;
      if (tightest.disorderNs() < leastNs) {
        leastNs = tightest.disorderNs();
        best = clocks;
        idle = 0;
      }
    }
    return best;
  }
}
