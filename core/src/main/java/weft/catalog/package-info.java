/** What each counter means and how it counts, and the signals that are derived from counters. */
@NullMarked
package weft.catalog;

import org.jspecify.annotations.NullMarked;
