/**
 * The simulator's inputs and outputs: scenario files and flow files in, runs out. {@link
 * weft.simulate.ScenarioFile} reads a scenario.
 */
@NullMarked
package weft.simulate;

import org.jspecify.annotations.NullMarked;
