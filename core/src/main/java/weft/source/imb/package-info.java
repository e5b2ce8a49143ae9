/** The output of IMB-IO, the MPI-IO part of the Intel MPI Benchmarks. */
@NullMarked
package weft.source.imb;

import org.jspecify.annotations.NullMarked;
