/** Durations, dates, sizes and rates, as people type and read them. */
@NullMarked
package weft.units;

import org.jspecify.annotations.NullMarked;
