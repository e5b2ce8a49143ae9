/** The graph of switches, adapters and cables, and the routes through it. */
@NullMarked
package weft.fabric;

import org.jspecify.annotations.NullMarked;
