/** The rules for time lost in file calls. They read totals, so they need no trace. */
@NullMarked
package weft.diagnose.storage;

import org.jspecify.annotations.NullMarked;
