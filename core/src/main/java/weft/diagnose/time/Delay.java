package weft.diagnose.time;

import weft.table.TimeRange;

/**
 * Where waits began: at one place, a rank spent longer than those that then waited for it, or for
 * each other. Each second of waiting is in one delay at most.
 *
 * @param place the call; for compute, the call that ended it
 * @param causedNs the waiting, summed over all ranks
 * @param range from the first such activity to the last
 */
public record Delay(Rank rank, Activity activity, Place place, double causedNs, TimeRange range) {}
