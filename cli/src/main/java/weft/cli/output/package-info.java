/** Rows of results as a table for people, or as CSV or JSON for programs. */
@NullMarked
package weft.cli.output;

import org.jspecify.annotations.NullMarked;
