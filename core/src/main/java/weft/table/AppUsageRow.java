package weft.table;

import org.jspecify.annotations.Nullable;

/**
 * What one application did on one UTC day, from the summary of an archive. A figure is null where
 * no source tells it.
 *
 * @param app null for what belongs to no known job
 * @param dayNs when the day began
 * @param jobs those of the accounting that started on the day
 * @param nodeSeconds of those jobs, if they have ended
 * @param executions the recordings, traces, profiles and Darshan logs that started on the day
 * @param wireBytes of captured frames
 * @param ioNs the time in calls on files, summed over processes
 */
public record AppUsageRow(
    @Nullable String app,
    @Nullable Long dayNs,
    @Nullable Long jobs,
    @Nullable Double nodeSeconds,
    @Nullable Long executions,
    @Nullable Long messages,
    @Nullable Long messageBytes,
    @Nullable Long wireBytes,
    @Nullable Long readBytes,
    @Nullable Long writeBytes,
    @Nullable Long ioNs,
    @Nullable Long lustreReadBytes,
    @Nullable Long lustreWriteBytes)
    implements Row {}
