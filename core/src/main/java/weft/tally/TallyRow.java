package weft.tally;

import org.jspecify.annotations.Nullable;

/**
 * The totals of the calls with one name. Of {@code rank}, {@code site} and {@code file}, only the
 * one that the tally is split by can be set. Times include those of nested calls.
 *
 * @param share of the ranks' summed run time; in a tally by rank, of that rank's
 */
public record TallyRow(
    @Nullable Integer rank,
    @Nullable String site,
    @Nullable String file,
    String api,
    String name,
    long calls,
    @Nullable Long timeNs,
    @Nullable Double share,
    @Nullable Double meanNs,
    @Nullable Long minNs,
    @Nullable Long maxNs,
    @Nullable Long bytes) {}
