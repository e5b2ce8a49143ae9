/** Splits each rank's time, and follows its waits back to where they began. */
@NullMarked
package weft.diagnose.time;

import org.jspecify.annotations.NullMarked;
