package weft.interference;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.table.SlowdownRow;

/**
 * What a study found for one combination of its factors' values.
 *
 * @param variant empty if the study has no factors
 * @param thresholdNs the I/O interval below which I/O congests itself; null if it never does
 * @param estimateNs the same from the closed form
 * @param rows job by job, from the shortest interval to the longest
 * @param remarks what a reader should know about how they were measured
 */
public record Curve(
    String variant,
    @Nullable Long thresholdNs,
    @Nullable Long estimateNs,
    List<SlowdownRow> rows,
    List<String> remarks) {}
