/** What every layer shares: the error that users read, whole output files, and cleaning up. */
@NullMarked
package weft;

import org.jspecify.annotations.NullMarked;
