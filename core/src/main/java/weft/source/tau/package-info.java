/** TAU profiles. */
@NullMarked
package weft.source.tau;

import org.jspecify.annotations.NullMarked;
