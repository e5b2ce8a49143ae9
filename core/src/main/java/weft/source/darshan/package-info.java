/** Darshan logs. */
@NullMarked
package weft.source.darshan;

import org.jspecify.annotations.NullMarked;
