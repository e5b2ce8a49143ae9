/** Opens a fabric, and says what is wrong with it and what its links carry. */
@NullMarked
package weft.topology;

import org.jspecify.annotations.NullMarked;
