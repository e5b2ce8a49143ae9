package weft.table;

import org.jspecify.annotations.Nullable;

/**
 * A change that was tried in the simulator, against the scenario as it stands.
 *
 * @param position from 1, the best first
 * @param ioLoss the share of I/O throughput that it costs
 * @param allowed whether that is within the limit that was asked for
 * @param apply what to do
 */
public record RemedyRow(
    int position,
    String remedy,
    double mpiSpeedup,
    @Nullable Double leastSpeedup,
    @Nullable Double mostSpeedup,
    double ioLoss,
    boolean allowed,
    String apply)
    implements Row {}
