package weft.replay;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A job's run time as recorded and as replayed.
 *
 * @param hosts in the changed case
 * @param unchangedSeconds replayed as it was recorded
 * @param predictedSeconds replayed with the change
 * @param aloneSeconds the same with the neighbours silent; null if there are none
 * @param startupSeconds before MPI_Init returned and from MPI_Finalize on; part of every time
 * @param stalled the share of the replayed time that short transfers lost for no known reason
 * @param windowStartSeconds from the job's start
 * @param warnings for the user; some are notes
 */
public record Prediction(
    String job,
    int ranks,
    int hosts,
    double recordedSeconds,
    double unchangedSeconds,
    double predictedSeconds,
    @Nullable Double aloneSeconds,
    double startupSeconds,
    Measured betweenHosts,
    Measured withinHost,
    double stalled,
    double windowStartSeconds,
    double windowSeconds,
    List<String> warnings) {
  /** A value is null if the run has no transfers that would show it. */
  public record Measured(@Nullable Double latencySeconds, @Nullable Double bytesPerSecond) {}

  /** Of the unchanged case, as a share of the recorded time; negative if the replay is too fast. */
  public double error() {
    return unchangedSeconds / recordedSeconds - 1;
  }

  /** From replay to replay, so that their common error cancels. */
  public double speedup() {
    return unchangedSeconds / predictedSeconds;
  }
}
