package weft.exposure;

import org.jspecify.annotations.Nullable;

/**
 * A port, or a node, that events come from, as {@link weft.faults.Places} resolves it.
 *
 * @param key null for events that name no place
 */
record Origin(
    int portId,
    @Nullable String key,
    @Nullable String name,
    @Nullable String host,
    @Nullable Integer port,
    @Nullable String peerHost) {}
