/** The rules for ranks that were late because they computed for longer. */
@NullMarked
package weft.diagnose.compute;

import org.jspecify.annotations.NullMarked;
