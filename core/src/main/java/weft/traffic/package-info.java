/**
 * Who sent how much to whom, with the logical traffic of collectives; how messages and packets are
 * distributed; and the transport flows of captures.
 */
@NullMarked
package weft.traffic;

import org.jspecify.annotations.NullMarked;
