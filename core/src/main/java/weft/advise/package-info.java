/**
 * What to change so that I/O slows MPI jobs less. {@link weft.advise.Advisor} searches the remedies
 * on some seeds, and ranks what it found on others.
 */
@NullMarked
package weft.advise;

import org.jspecify.annotations.NullMarked;
