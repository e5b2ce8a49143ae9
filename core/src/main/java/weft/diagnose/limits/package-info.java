/** What a diagnosis could not see. These rules name no cause, but keep a run from being healthy. */
@NullMarked
package weft.diagnose.limits;

import org.jspecify.annotations.NullMarked;
