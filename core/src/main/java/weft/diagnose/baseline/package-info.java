/** Why was this run slower? Divides the time that a job took beyond its baseline. */
@NullMarked
package weft.diagnose.baseline;

import org.jspecify.annotations.NullMarked;
