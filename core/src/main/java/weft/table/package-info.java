/**
 * The tables of a run, each a record, and the sink that takes their rows. Times are nanoseconds
 * since the Unix epoch on one aligned clock, and an unknown value is null.
 */
@NullMarked
package weft.table;

import org.jspecify.annotations.NullMarked;
