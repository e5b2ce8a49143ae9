/** Reads the file in which the sampler keeps one host's counters. */
@NullMarked
package weft.source.counters;

import org.jspecify.annotations.NullMarked;
