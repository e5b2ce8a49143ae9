/** Sets of ranks and the names of hosts, as people write and sort them. */
@NullMarked
package weft.hosts;

import org.jspecify.annotations.NullMarked;
