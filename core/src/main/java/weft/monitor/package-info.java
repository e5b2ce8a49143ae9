/** Watches runs while they are recorded and afterwards, and serves their totals as metrics. */
@NullMarked
package weft.monitor;

import org.jspecify.annotations.NullMarked;
