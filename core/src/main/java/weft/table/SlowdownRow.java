package weft.table;

import org.jspecify.annotations.Nullable;

/**
 * One job at one point of a simulated study of interference. A slowdown is the time of an operation
 * in company, over that alone.
 *
 * @param variant names the curve that the point lies on; empty for the scenario's own sizes
 * @param io whether the job does I/O
 * @param seedSpread the largest slowdown of a seed less the smallest, over their mean
 * @param thresholdNs the curve's I/O interval below which I/O congests itself, if there is one
 * @param estimateNs the same from the closed form
 */
public record SlowdownRow(
    String variant,
    String job,
    boolean io,
    int nodes,
    long sizeBytes,
    @Nullable Long ioIntervalNs,
    double aloneNs,
    double togetherNs,
    double slowdown,
    double slowdownP50,
    double slowdownP99,
    @Nullable Double seedSpread,
    double bytesPerS,
    @Nullable Long thresholdNs,
    @Nullable Long estimateNs)
    implements Row {}
