/** Measurements in a plain CSV file. */
@NullMarked
package weft.source.csv;

import org.jspecify.annotations.NullMarked;
