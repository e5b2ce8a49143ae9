/** What changed between two runs, or between two stretches of one. */
@NullMarked
package weft.diff;

import org.jspecify.annotations.NullMarked;
