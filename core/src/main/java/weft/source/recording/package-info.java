/**
 * Reads the raw folder that the recorder writes, whose format is in {@code
 * native/src/common/format.h}. It makes three passes, each in bounded memory: the processes and
 * their definitions, then the ends of messages, then the rows.
 */
@NullMarked
package weft.source.recording;

import org.jspecify.annotations.NullMarked;
