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

  private static final String PAIRS =
      """
      WITH types AS (
        SELECT type, 1 << (row_number() OVER (ORDER BY type) - 1) AS bit
        FROM (SELECT DISTINCT type FROM %1$s) ORDER BY type LIMIT 62),
      starts AS NOT MATERIALIZED (
        SELECT %2$s AS place, bit, start_ns FROM %1$s JOIN types USING (type) WHERE %3$s),
      followers AS MATERIALIZED (
        SELECT place, bit, bits, count(*) AS episodes FROM (
          SELECT place, bit, bit_or(bit) OVER (PARTITION BY place ORDER BY start_ns
            RANGE BETWEEN 1 FOLLOWING AND %4$s FOLLOWING) AS bits FROM starts)
        GROUP BY ALL),
      chances AS (
        SELECT place, bit, sum(least(since_ns, %4$s)) / %6$s AS chance FROM (
          SELECT place, bit,
            start_ns - lag(start_ns, 1, %5$s) OVER (PARTITION BY place, bit ORDER BY start_ns)
              AS since_ns FROM starts)
        GROUP BY ALL),
      totals AS (
        FROM (SELECT bit, sum(episodes) AS total FROM followers GROUP BY bit)
        JOIN (SELECT bit, sum(chance) * %6$s / %4$s AS windows FROM chances GROUP BY bit) USING (bit))
      SELECT a.type, b.type, total::BIGINT,
        sum(episodes) FILTER (bits & c.bit <> 0)::BIGINT AS followed, sum(episodes * chance),
        windows
      FROM followers f JOIN chances c ON c.place = f.place AND c.bit <> f.bit
      JOIN totals ON totals.bit = f.bit JOIN types a ON a.bit = f.bit JOIN types b ON b.bit = c.bit
      GROUP BY a.type, b.type, total, windows HAVING followed > 0
      """;

  private record Pair(
      String first, String then, long episodes, long followed, double expected, double windows) {
    double pValue() {
      double weight = Math.max(1, windows) / (double) episodes;
      return Gamma.regularizedGammaP(weight * (double) followed, weight * expected);
    }
  }

  /**
   * The pairs that occur at all. Those beyond chance come first, those on one node before the
   * others, and then by how many cases chance leaves over.
   */
  public static List<Precedence> of(Events events, long windowNs) {
    TimeRange span = events.span().orElse(new TimeRange(0, 0));
    List<Precedence> all = new ArrayList<>();
    if (span.durationNs() > 0 && windowNs > 0) {
      long withinNs = Math.min(windowNs, span.durationNs());
      all.addAll(pairs(events, true, withinNs, span));
      all.addAll(pairs(events, false, withinNs, span));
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
      Events events, boolean sameNode, long windowNs, TimeRange span) {
    String sql =
        PAIRS.formatted(
            events.episodes(),
            sameNode ? "node_id" : "0",
            sameNode ? "node_id IS NOT NULL" : "true",
            windowNs,
            span.startNs() + "::BIGINT",
            span.durationNs());
    return events.data().list(Pair.class, sql).stream()
        .map(
            pair ->
                new Precedence(
                    pair.first,
                    pair.then,
                    sameNode,
                    pair.episodes,
                    pair.followed,
                    pair.expected,
                    pair.pValue()))
        .toList();
  }
}
