package weft.source.jobs;

import org.jspecify.annotations.Nullable;
import weft.table.JobRow;

/**
 * What a file says of a job at one place.
 *
 * @param job with the job's name as its {@code app}
 * @param hosts a host list; empty if there is none
 */
record JobRecord(long line, JobRow job, @Nullable String cluster, String hosts) {
  /** The last moment that it knows of; a later record of the job knows of no earlier one. */
  long latestNs() {
    Long latest = job.endNs() != null ? job.endNs() : job.startNs();
    latest = latest != null ? latest : job.submitNs();
    return latest != null ? latest : Long.MIN_VALUE;
  }
}
