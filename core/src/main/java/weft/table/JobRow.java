package weft.table;

import org.jspecify.annotations.Nullable;

/**
 * A job, as the batch system accounts for it.
 *
 * @param nodes how many hosts it had or, while it is queued, asks for
 */
public record JobRow(
    String job,
    @Nullable String userName,
    @Nullable String app,
    @Nullable Long submitNs,
    @Nullable Long startNs,
    @Nullable Long endNs,
    @Nullable String state,
    @Nullable Integer nodes)
    implements Row {}
