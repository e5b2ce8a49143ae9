/**
 * Darshan's binary logs, of formats 3.00 to 3.41. A log is a plain header and compressed regions:
 * the job, the names of files, and the records of each module.
 */
@NullMarked
package weft.source.darshan;

import org.jspecify.annotations.NullMarked;
