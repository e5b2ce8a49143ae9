package weft.diff;

import weft.run.Dataset;
import weft.table.TimeRange;

/** One of the two things compared: a data set, or the part of it within a range. */
public record Side(Dataset data, TimeRange range) {}
