package weft.table;

import org.jspecify.annotations.Nullable;

/** A log line, or the increase of an error counter. */
public record EventRow(
    long timeNs,
    @Nullable String node,
    @Nullable Integer port,
    String type,
    @Nullable String severity,
    long count,
    @Nullable String text)
    implements Row {}
