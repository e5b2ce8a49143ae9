/**
 * How much jobs slow one another. A {@link weft.interference.Study} simulates each alone and all
 * together over a range of I/O intervals, and finds the interval below which I/O congests itself.
 */
@NullMarked
package weft.interference;

import org.jspecify.annotations.NullMarked;
