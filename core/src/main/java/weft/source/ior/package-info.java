/** IOR's output. */
@NullMarked
package weft.source.ior;

import org.jspecify.annotations.NullMarked;
