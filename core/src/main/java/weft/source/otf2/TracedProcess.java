package weft.source.otf2;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A process and its locations, the main thread first.
 *
 * @param endpoint {@link #NO_ENDPOINT} if it only samples metrics
 */
record TracedProcess(
    int endpoint,
    @Nullable Integer rank,
    @Nullable String host,
    @Nullable String program,
    List<Definitions.Location> locations) {
  static final int NO_ENDPOINT = -1;

  /** The host; where that is unknown, the process is taken to have a clock of its own. */
  String clockName() {
    return host != null ? host : label();
  }

  String label() {
    return (rank == null ? "process:" : "rank:") + endpoint;
  }
}
