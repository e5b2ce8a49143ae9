/** Logs of a fabric, read line by line through patterns. */
@NullMarked
package weft.source.log;

import org.jspecify.annotations.NullMarked;
