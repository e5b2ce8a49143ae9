/**
 * The rules for time lost in transfers. They measure what slow transfers cost, and join them to the
 * counters, events and other traffic of that moment.
 */
@NullMarked
package weft.diagnose.network;

import org.jspecify.annotations.NullMarked;
