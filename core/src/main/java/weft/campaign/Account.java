package weft.campaign;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What became of a job. One that is still queued has no start and no hosts. */
record Account(
    Submission job, @Nullable Long startS, @Nullable Long endS, String state, List<String> hosts) {}
