/**
 * Stretches of time over which the traffic matrix keeps its shape, and the names of those shapes.
 * {@link weft.phases.Phases} is the way in; {@code Detector} lists the steps.
 */
@NullMarked
package weft.phases;

import org.jspecify.annotations.NullMarked;
