/**
 * Synthetic jobs on a fabric: what they do, where they run, and how long their operations take in
 * the simulator. {@link weft.scenario.Trial} runs a {@link weft.scenario.Scenario}.
 */
@NullMarked
package weft.scenario;

import org.jspecify.annotations.NullMarked;
