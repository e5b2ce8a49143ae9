/** Tables in text files, as spreadsheets save them, and measurements or events in such a table. */
@NullMarked
package weft.source.csv;

import org.jspecify.annotations.NullMarked;
