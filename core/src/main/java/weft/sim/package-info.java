/**
 * The packet simulator: programs on the hosts of a lossless fabric. It reads no run, and knows no
 * traffic pattern. {@link weft.sim.Simulation} is the way in.
 */
@NullMarked
package weft.sim;

import org.jspecify.annotations.NullMarked;
