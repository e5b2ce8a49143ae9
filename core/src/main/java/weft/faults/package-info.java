/**
 * What the events of a fabric say: where they happened, how they bunch into episodes, how far apart
 * those are, which types precede which, and which links are failing.
 */
@NullMarked
package weft.faults;

import org.jspecify.annotations.NullMarked;
