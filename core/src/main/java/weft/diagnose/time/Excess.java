package weft.diagnose.time;

/**
 * How much longer a rank computed than the mean rank.
 *
 * @param ns summed over those stretches, between collectives of all ranks, in which it did. So
 *     ranks that take turns at being the slowest all have some
 */
public record Excess(Rank rank, double ns) {}
