/** The output of Intel's IMB-IO. */
@NullMarked
package weft.source.imb;

import org.jspecify.annotations.NullMarked;
