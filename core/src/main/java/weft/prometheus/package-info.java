/** Weft's metrics as Prometheus sees them: their names, a bounded table of series, and a server. */
@NullMarked
package weft.prometheus;

import org.jspecify.annotations.NullMarked;
