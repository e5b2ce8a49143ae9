package weft.scaling;

/** A source within a data set, as the columns {@code run} and {@code source_id} have it. */
record SourceKey(String run, int id) {}
