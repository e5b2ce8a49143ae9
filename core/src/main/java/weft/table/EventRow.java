package weft.table;

import org.jspecify.annotations.Nullable;

/**
 * A log line, or the increase of an error counter.
 *
 * @param node a GUID as {@link NodeRow} spells it, else {@code lid:N}, else the name in the source
 * @param type an {@link EventType}'s label
 * @param severity {@code info}, {@code warning} or {@code error}
 * @param count 1 for a line, or the increase
 * @param nodeName what the source calls a node that it gives by GUID or LID
 * @param peer the other end of the port's cable, by name if the source has one, else as {@code
 *     node}
 * @param code the source's own word for it: a counter, or a pattern's name
 * @param stuck the counter is at its maximum, so {@code count} is only a lower bound
 */
public record EventRow(
    long timeNs,
    @Nullable String node,
    @Nullable Integer port,
    String type,
    @Nullable String severity,
    long count,
    @Nullable String text,
    @Nullable String nodeName,
    @Nullable String peer,
    @Nullable Integer peerPort,
    @Nullable String code,
    boolean stuck)
    implements Row {}
