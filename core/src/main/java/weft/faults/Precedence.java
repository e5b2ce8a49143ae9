package weft.faults;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.hipparchus.special.Gamma;
import weft.table.TimeRange;

/**
 * How often an episode of one type is followed by one of another, beside how often chance would
 * have it so. Chance is the share of the log's time that the other type follows as soon, at the
 * same place: so a node that has much of both types shows no order for that alone.
 *
 * @param sameNode both are on one node; else they are anywhere
 * @param episodes of the first type
 * @param followed those after whose start one of {@code then} starts within the window
 * @param pValue of so many or more by chance, from the Poisson distribution. Episodes of the first
 *     type count only as far as their windows do not overlap
 */
public record Precedence(
    String first,
    String then,
    boolean sameNode,
    long episodes,
    long followed,
    double expected,
    double pValue) {
  public static final long DEFAULT_WINDOW_NS = 600_000_000_000L;

  private static final int MIN_FOLLOWED = 5;
  private static final int MIN_ODDS_RATIO = 2;

  /** Twelve types make 264 tests, of which chance then passes one in 40 logs. */
  private static final double MAX_P_VALUE = 1e-4;

  /**
   * The pairs that occur at all. Those beyond chance come first, those on one node before the
   * others, and then by how many cases chance leaves over.
   */
  public static List<Precedence> of(Events events, long windowNs) {
    TimeRange span = events.span().orElse(new TimeRange(0, 0));
    List<Precedence> all = new ArrayList<>();
    if (span.durationNs() > 0 && windowNs > 0) {
      long withinNs = Math.min(windowNs, span.durationNs());
      List<String> types = events.types();
      int nodes = events.data().list(Integer.class, "SELECT count(*) FROM place_nodes").get(0);
      Followers onNodes = new Followers(nodes + 1, types.size(), withinNs, span.startNs());
      Followers anywhere = new Followers(1, types.size(), withinNs, span.startNs());
      events.backwards(
          (node, type, startNs) -> {
            anywhere.add(0, type, startNs);
            if (node != Events.NO_NODE) {
              onNodes.add(node, type, startNs);
            }
          });
      all.addAll(pairs(onNodes, true, types, withinNs, span));
      all.addAll(pairs(anywhere, false, types, withinNs, span));
    }
    all.sort(
        Comparator.comparing((Precedence pair) -> !pair.beyondChance())
            .thenComparing(pair -> !pair.sameNode)
            .thenComparingDouble(pair -> pair.expected - (double) pair.followed)
            .thenComparing(Precedence::first)
            .thenComparing(Precedence::then));
    return all;
  }

  /** How many times as often as by chance. */
  public double lift() {
    return (double) followed / expected;
  }

  public boolean beyondChance() {
    boolean betterOdds =
        followed * (episodes - expected) >= MIN_ODDS_RATIO * expected * (episodes - followed);
    return followed >= MIN_FOLLOWED && betterOdds && pValue <= MAX_P_VALUE;
  }

  private static List<Precedence> pairs(
      Followers followers, boolean sameNode, List<String> types, long windowNs, TimeRange span) {
    List<Precedence> pairs = new ArrayList<>();
    for (int first = 0; first < types.size(); first++) {
      long episodes = followers.episodes(first);
      double windows = followers.coveredNs(first) / (double) windowNs;
      double weight = Math.max(1, windows) / (double) episodes;
      for (int then = 0; then < types.size(); then++) {
        long followed = followers.followed(first, then);
        if (then != first && followed > 0) {
          double expected = followers.coveredNs(first, then) / (double) span.durationNs();
          double pValue = Gamma.regularizedGammaP(weight * (double) followed, weight * expected);
          pairs.add(
              new Precedence(
                  types.get(first),
                  types.get(then),
                  sameNode,
                  episodes,
                  followed,
                  expected,
                  pValue));
        }
      }
    }
    return pairs;
  }
}
