package weft.table;

import org.jspecify.annotations.Nullable;

/** A job, as the batch system accounts for it. */
public record JobRow(
    String job,
    @Nullable String userName,
    @Nullable String app,
    @Nullable Long submitNs,
    @Nullable Long startNs,
    @Nullable Long endNs,
    @Nullable String state)
    implements Row {}
