/** CUBE profiles. */
@NullMarked
package weft.source.cube;

import org.jspecify.annotations.NullMarked;
