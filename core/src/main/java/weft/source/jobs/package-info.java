/** The accounting of batch systems, and what Lustre counts for each job. */
@NullMarked
package weft.source.jobs;

import org.jspecify.annotations.NullMarked;
