package weft.predict.congestion;

import org.jspecify.annotations.Nullable;
import weft.exposure.Job;

/** What a job tells of itself when it is submitted. */
record Request(String id, @Nullable String app, @Nullable String user, int nodes) {
  static Request of(Job job) {
    return new Request(job.id(), job.app(), job.user(), job.nodes());
  }
}
