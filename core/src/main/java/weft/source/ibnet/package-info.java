/** Reads what the InfiniBand tools print: wiring, forwarding tables and node names. */
@NullMarked
package weft.source.ibnet;

import org.jspecify.annotations.NullMarked;
