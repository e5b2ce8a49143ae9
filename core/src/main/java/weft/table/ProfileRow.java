package weft.table;

import org.jspecify.annotations.Nullable;

/**
 * Totals of calls. Every call is in exactly one row, whether or not it was traced.
 *
 * @param endpoint null for a sum over ranks
 * @param startNs with {@code endNs}, the stretch in which the calls were made
 * @param timeNs inclusive of the calls nested in these
 * @param nested the calls ran inside another call, other than a region, whose time holds theirs
 * @param traced the calls also have rows in {@code calls}
 */
public record ProfileRow(
    @Id(Id.Space.ENDPOINT) @Nullable Integer endpoint,
    @Nullable Long startNs,
    @Nullable Long endNs,
    String api,
    String name,
    @Nullable String site,
    @Nullable String file,
    long calls,
    @Nullable Long timeNs,
    @Nullable Long minNs,
    @Nullable Long maxNs,
    @Nullable Long bytes,
    boolean nested,
    boolean traced)
    implements Row {}
