package weft.table;

import org.jspecify.annotations.Nullable;

/**
 * How many reads and writes of one layer had a size in one class, over all ranks and files.
 *
 * @param maxBytes inclusive; null for the largest class
 */
public record IoSizeRow(String api, long minBytes, @Nullable Long maxBytes, long reads, long writes)
    implements Row {}
