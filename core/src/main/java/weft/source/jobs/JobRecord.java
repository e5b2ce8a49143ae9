package weft.source.jobs;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weft.table.JobRow;

/**
 * What a file says of a job at one place.
 *
 * @param job with the job's name as its {@code app}
 * @param hosts a host list; empty if there is none
 */
record JobRecord(long line, JobRow job, @Nullable String cluster, String hosts) {
  /**
   * The last moment that it knows of; a later record of the job knows of no earlier one. An end
   * alone, as PBS logs it for a stray qdel, says too little to replace another record.
   */
  long latestNs() {
    Long since = job.startNs() != null ? job.startNs() : job.submitNs();
    return since == null ? Long.MIN_VALUE : Objects.requireNonNullElse(job.endNs(), since);
  }
}
