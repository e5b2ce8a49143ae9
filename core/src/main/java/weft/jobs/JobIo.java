package weft.jobs;

import org.jspecify.annotations.Nullable;

/**
 * What Lustre counted for a job, over all targets. A burst is a stretch of time in which the job
 * moved data at a tenth of its peak rate or more; all rates are means between two dumps.
 *
 * @param bursts null, as is all that follows, unless successive dumps show the job
 * @param burstBytes the mean over its bursts
 * @param burstNs their mean length
 * @param periodNs the mean time from the start of one to that of the next; null for fewer than two
 */
public record JobIo(
    long reads,
    long readBytes,
    long writes,
    long writeBytes,
    long metadataCalls,
    @Nullable Long bursts,
    @Nullable Double peakBytesPerSecond,
    @Nullable Long burstBytes,
    @Nullable Long burstNs,
    @Nullable Long periodNs) {}
