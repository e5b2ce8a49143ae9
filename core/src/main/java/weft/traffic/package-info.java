/** Who sent how much to whom, with the logical traffic of collectives. */
@NullMarked
package weft.traffic;

import org.jspecify.annotations.NullMarked;
