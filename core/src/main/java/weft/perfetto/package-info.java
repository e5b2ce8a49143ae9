/**
 * Writes a run as a native Perfetto trace. A host is a process there, which holds a thread for each
 * thread of its ranks, and the counter tracks of its adapters.
 */
@NullMarked
package weft.perfetto;

import org.jspecify.annotations.NullMarked;
