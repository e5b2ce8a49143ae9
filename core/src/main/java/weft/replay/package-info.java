/**
 * Runs a recorded job through the simulator. {@link weft.replay.Replay} moves it to another fabric,
 * placement or neighbour, and {@link weft.replay.PacedWriters} slows the writers beside it.
 *
 * <p>A {@code Trace} holds the calls of an {@code Excerpt} and what each waited for. A {@code
 * Playback} carries it out on a {@code Stage}, at the {@code Costs} that a {@code Calibration}
 * found.
 */
@NullMarked
package weft.replay;

import org.jspecify.annotations.NullMarked;
