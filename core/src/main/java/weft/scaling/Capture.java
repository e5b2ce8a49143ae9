package weft.scaling;

import java.util.Set;
import weft.table.Api;

/** Names call paths after what captured them. A capture goes by the name of its source format. */
final class Capture {
  static final String RECORDING = "recording";
  static final String STRACE = "strace";
  static final String DARSHAN = "darshan";

  private static final Set<String> RECORDED_ROOTS = Set.of("mpi", "posix", "stdio", "region");

  private Capture() {}

  static String callpath(String capture, String api, String call) {
    if (api.equals(Api.SYSCALL.label())) {
      return STRACE + SeriesName.ARROW + call;
    }
    String root =
        switch (capture) {
          case RECORDING -> api.equals(Api.MPIIO.label()) ? Api.MPI.label() : api;
          // Darshan has a read and a write in each of its layers.
          case DARSHAN -> capture + SeriesName.ARROW + api;
          default -> capture;
        };
    return root + SeriesName.ARROW + call;
  }

  /** The capture that would have seen the calls of a series. */
  static String of(SeriesName name) {
    return RECORDED_ROOTS.contains(name.root()) ? RECORDING : name.root();
  }
}
