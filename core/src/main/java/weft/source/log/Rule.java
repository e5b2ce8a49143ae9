package weft.source.log;

import org.jspecify.annotations.Nullable;
import weft.table.EventType;

/**
 * One pattern of a file.
 *
 * @param name the event's code, unless a group gives one
 * @param type null if the line's code or its group {@code type} tells
 * @param ignored its lines are known, and no events
 * @param twin another pattern may log the same event
 */
record Rule(
    Expression expression,
    @Nullable String name,
    @Nullable EventType type,
    boolean ignored,
    @Nullable String severity,
    boolean twin,
    @Nullable TimeFormat timeFormat) {}
