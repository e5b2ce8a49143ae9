package weft.source.recording;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a job has done so far, by host. A call that has not returned counts up to now. */
public record Progress(List<Calls> calls, List<Processes> processes, List<Unreturned> unreturned) {
  /** The calls of one name. {@code bytes} is null if they move none. */
  public record Calls(
      String host, String api, String name, long count, long timeNs, @Nullable Long bytes) {}

  /**
   * The ranks of a host, or its other processes. Times are sums, of outermost calls only.
   *
   * @param ioNs in MPI-IO, POSIX and stdio calls
   */
  public record Processes(
      String host, boolean ranks, long running, long runNs, long mpiNs, long ioNs) {}

  /** The threads that are inside a call of one name right now. */
  public record Unreturned(String host, String api, String name, long threads, long longestNs) {}
}
