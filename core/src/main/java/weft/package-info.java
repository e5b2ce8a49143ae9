/** What every layer shares: the error that users read. */
@NullMarked
package weft;

import org.jspecify.annotations.NullMarked;
