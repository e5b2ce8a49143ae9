/** Where the time went: totals of calls by name, rank, call site and file. */
@NullMarked
package weft.tally;

import org.jspecify.annotations.NullMarked;
