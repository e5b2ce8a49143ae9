/** strace's output. */
@NullMarked
package weft.source.strace;

import org.jspecify.annotations.NullMarked;
