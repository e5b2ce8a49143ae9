package weft.diagnose.time;

import java.util.List;
import java.util.stream.IntStream;

/** Compares the ranks' compute over each stretch between two collectives that held them all. */
final class Epochs {
  /** Of each rank: its compute in the windows so far, and up to the start of the present epoch. */
  private final double[] computedNs;

  private final double[] beforeNs;
  private final double[] excessNs;
  private double imbalanceNs;

  Epochs(int ranks) {
    computedNs = new double[ranks];
    beforeNs = new double[ranks];
    excessNs = new double[ranks];
  }

  /** Takes the next window, and those of its collectives that it counts. */
  void add(Timeline[] lines, List<Meeting> ofAll) {
    double[] untilNs = new double[lines.length];
    for (Timeline line : lines) {
      skipStartup(line);
    }
    for (Meeting meeting : ofAll) {
      for (Meeting.Member one : meeting.members) {
        untilNs[one.rank()] = computedUntilNs(one.line(), one.done() + 1);
      }
      close(untilNs);
    }
    for (Timeline line : lines) {
      computedNs[line.rank] = computedUntilNs(line, line.endCounted);
    }
  }

  /** Ends the last epoch. Returns the slowest rank's compute less the mean, over all epochs. */
  double finish() {
    close(computedNs);
    return imbalanceNs;
  }

  List<Excess> excesses(Job job) {
    return IntStream.range(0, excessNs.length)
        .mapToObj(rank -> new Excess(job.ranks().get(rank), excessNs[rank]))
        .toList();
  }

  /** Ranks leave {@code MPI_Init} together, whatever they did before. */
  private void skipStartup(Timeline line) {
    for (int call = line.firstCounted; call < line.endCounted; call++) {
      if (line.type(call).starts()) {
        beforeNs[line.rank] = computedUntilNs(line, call + 1);
      }
    }
  }

  private double computedUntilNs(Timeline line, int end) {
    return computedNs[line.rank]
        + (line.sumNs(Part.COMPUTE, end) - line.sumNs(Part.COMPUTE, line.firstCounted));
  }

  private void close(double[] untilNs) {
    double meanNs = 0;
    for (int rank = 0; rank < untilNs.length; rank++) {
      meanNs += (untilNs[rank] - beforeNs[rank]) / untilNs.length;
    }
    double mostNs = 0;
    for (int rank = 0; rank < untilNs.length; rank++) {
      double overNs = Math.max(0, untilNs[rank] - beforeNs[rank] - meanNs);
      excessNs[rank] += overNs;
      mostNs = Math.max(mostNs, overNs);
    }
    imbalanceNs += mostNs;
    System.arraycopy(untilNs, 0, beforeNs, 0, untilNs.length);
  }
}
