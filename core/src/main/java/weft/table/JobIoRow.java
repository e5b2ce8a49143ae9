package weft.table;

/**
 * What one Lustre target had counted for a job at one moment. Counts only grow, until the target
 * forgets the job.
 */
public record JobIoRow(
    String job,
    String target,
    long timeNs,
    long reads,
    long readBytes,
    long writes,
    long writeBytes,
    long metadataCalls)
    implements Row {}
