package weft.parquet;

import java.util.Map;
import weft.table.Id;

/** What the store adds to each row of a source: two columns, and a shift of its ids. */
public record Stamp(String run, int sourceId, Map<Id.Space, Integer> idOffsets) {}
