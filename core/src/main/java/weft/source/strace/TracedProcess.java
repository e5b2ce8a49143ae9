package weft.source.strace;

import static weft.source.strace.Cursor.ABSENT;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.table.EndpointRow;

/** What becomes an endpoint: a process, or a rank with all that it started. */
final class TracedProcess {
  private static final Set<String> LAUNCHERS =
      Set.of(
          "mpirun",
          "mpiexec",
          "orterun",
          "orted",
          "prterun",
          "prted",
          "prte",
          "srun",
          "ssh",
          "hydra_pmi_proxy",
          "hydra_bstrap_proxy");

  /** Null for the threads whose process is unknown. */
  final @Nullable Integer endpoint;

  final @Nullable TracedProcess parent;
  long pid;
  @Nullable String program;
  @Nullable Boolean finished;
  @Nullable String stoppedIn;

  private long startNs = Long.MAX_VALUE;
  private long endNs = ABSENT;

  TracedProcess(@Nullable Integer endpoint, long pid, @Nullable TracedProcess parent) {
    this.endpoint = endpoint;
    this.pid = pid;
    this.parent = parent;
    this.program = parent == null ? null : parent.program;
  }

  void seenAt(long timeNs) {
    if (timeNs != ABSENT) {
      startNs = Math.min(startNs, timeNs);
      endNs = Math.max(endNs, timeNs);
    }
  }

  boolean isLauncher() {
    return program != null && LAUNCHERS.contains(program.split("\\.", -1)[0]);
  }

  boolean isLaunched() {
    return parent != null && parent.isLauncher() && !isLauncher();
  }

  EndpointRow row(int id, String job, @Nullable Integer rank) {
    boolean timed = endNs != ABSENT;
    return new EndpointRow(
        id,
        job,
        rank,
        null,
        null,
        pid == ABSENT ? null : (int) pid,
        program,
        timed ? startNs : null,
        timed ? endNs : null,
        finished,
        Boolean.FALSE.equals(finished) ? stoppedIn : null);
  }
}
