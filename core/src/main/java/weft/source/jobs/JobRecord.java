package weft.source.jobs;

import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weft.hosts.HostList;
import weft.source.Requeue;
import weft.table.JobRow;

/**
 * What a file says of a job at one place.
 *
 * @param job with the job's name as its {@code app}
 * @param hosts asked only of the record that counts; may refuse as {@link HostList#expand} does
 */
record JobRecord(long line, JobRow job, @Nullable String cluster, Supplier<List<String>> hosts) {
  static final long UNKNOWN = Long.MIN_VALUE;

  /** When it was submitted, or else when it started. */
  long sinceNs() {
    return Objects.requireNonNullElse(
        job.submitNs(), Objects.requireNonNullElse(job.startNs(), UNKNOWN));
  }

  boolean endedForGood() {
    return job.endNs() != null && (job.state() == null || Requeue.endsForGood(job.state()));
  }

  /**
   * The last moment that it knows of; a later record of the job knows of no earlier one. An end
   * alone, as PBS logs it for a stray qdel, says too little to replace another record.
   */
  long latestNs() {
    Long since = job.startNs() != null ? job.startNs() : job.submitNs();
    return since == null ? UNKNOWN : Objects.requireNonNullElse(job.endNs(), since);
  }
}
