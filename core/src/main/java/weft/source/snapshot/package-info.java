/** Readings of the error counters of a fabric's ports. */
@NullMarked
package weft.source.snapshot;

import org.jspecify.annotations.NullMarked;
