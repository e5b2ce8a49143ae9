/** Finds out what this machine offers to a recording: MPI, adapters, counters and a clock. */
@NullMarked
package weft.doctor;

import org.jspecify.annotations.NullMarked;
