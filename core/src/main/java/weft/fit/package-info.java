/**
 * The model search: finds a formula in the performance model normal form for a series of
 * measurements, and predicts other points with an interval. It reads no run. Everything here is
 * immutable, deterministic and safe to share between threads. Start at {@link weft.fit.Modeler}.
 */
@NullMarked
package weft.fit;

import org.jspecify.annotations.NullMarked;
