/** Reads Slurm's topology.conf. */
@NullMarked
package weft.source.slurm;

import org.jspecify.annotations.NullMarked;
