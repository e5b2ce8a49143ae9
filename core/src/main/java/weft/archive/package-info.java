/**
 * Imports a centre's files into an archive, as tasks that any {@link weft.archive.Cluster} can run,
 * and rolls an archive up into a run. Tasks share nothing but a file system.
 */
@NullMarked
package weft.archive;

import org.jspecify.annotations.NullMarked;
