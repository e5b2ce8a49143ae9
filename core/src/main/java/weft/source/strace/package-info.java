/**
 * strace's output, as totals by time bin. Lines are parsed where they lie in a buffer of bytes, and
 * text is made only of names that have not been seen before.
 */
@NullMarked
package weft.source.strace;

import org.jspecify.annotations.NullMarked;
