package weft.scaling;

import org.jspecify.annotations.Nullable;

/**
 * One value of a series.
 *
 * @param reduce null if the input gave the value as it is
 */
record Reading(SeriesName name, Point point, double value, @Nullable Reduce reduce) {}
