/** Rates, signals and observations from the raw readings in the counters table. */
@NullMarked
package weft.counters;

import org.jspecify.annotations.NullMarked;
