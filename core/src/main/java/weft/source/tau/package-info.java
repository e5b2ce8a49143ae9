/** TAU's profiles: a text file of timers and user events for each thread. */
@NullMarked
package weft.source.tau;

import org.jspecify.annotations.NullMarked;
