/** Runs a command under the recorder, and converts what it leaves into a run. */
@NullMarked
package weft.record;

import org.jspecify.annotations.NullMarked;
