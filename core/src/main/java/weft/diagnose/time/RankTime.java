package weft.diagnose.time;

/**
 * A rank's time, in parts that do not overlap.
 *
 * @param lateSenderNs in a receive whose send was not yet posted
 * @param lateReceiverNs in a send whose receive was not yet posted
 * @param collectiveNs in a collective that a rank it needs had not yet entered
 * @param startupNs in {@code MPI_Init}, and in {@code MPI_Finalize} once all ranks are there
 */
public record RankTime(
    Rank rank,
    double computeNs,
    double lateSenderNs,
    double lateReceiverNs,
    double collectiveNs,
    double transferNs,
    double ioNs,
    double startupNs) {
  public double waitNs() {
    return lateSenderNs + lateReceiverNs + collectiveNs;
  }

  public double totalNs() {
    return computeNs + waitNs() + transferNs + ioNs + startupNs;
  }

  public double ns(Activity activity) {
    return switch (activity) {
      case COMPUTE -> computeNs;
      case TRANSFER -> transferNs;
      case IO -> ioNs;
    };
  }
}
