/** The jobs of a data set, and the reads, writes and bursts that Lustre counted for each. */
@NullMarked
package weft.jobs;

import org.jspecify.annotations.NullMarked;
