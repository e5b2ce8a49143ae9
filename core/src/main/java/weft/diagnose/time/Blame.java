package weft.diagnose.time;

import java.util.Arrays;

/**
 * The waiting that falls on one rank's calls in one window. A cost is laid on a range of calls in
 * constant time. Within the range it goes to the calls that took longer than their place takes on
 * the mean rank, so that work which all ranks share is not named.
 */
@SuppressWarnings("EnumOrdinal") // It only indexes arrays that are never stored.
final class Blame {
  private static final Part[] WORK = {Part.COMPUTE, Part.TRANSFER, Part.IO};

  /** Where no call stands out, a cost is shared by time. */
  private static final double PLAIN_WEIGHT = 0.01;

  private final Timeline line;

  /** By part: the running sum of the calls' weights. */
  private final double[][] weights = new double[Part.WAIT.ordinal() + 1][];

  /** By part: how the cost for each unit of weight changes, from the last call to the first. */
  private final double[][] steps = new double[Part.WAIT.ordinal() + 1][];

  /** The waits from this call on have been handed on. */
  private int taken;

  private double waitRate;

  private Blame(Timeline line, double[][] meanNs, int[] counts) {
    this.line = line;
    taken = line.size;
    Arrays.setAll(weights, part -> new double[line.size + 1]);
    Arrays.setAll(steps, part -> new double[line.size + 1]);
    for (int call = 0; call < line.size; call++) {
      counts[line.typeId(call)]++;
    }
    for (int call = 0; call < line.size; call++) {
      int type = line.typeId(call);
      for (Part part : WORK) {
        long ns = line.ns(part, call);
        double excessNs = Math.max(0, ns - meanNs[part.ordinal()][type] / counts[type]);
        double[] sums = weights[part.ordinal()];
        sums[call + 1] = sums[call] + excessNs + PLAIN_WEIGHT * ns;
      }
      weights[Part.WAIT.ordinal()][call + 1] = (double) line.sumNs(Part.WAIT, call + 1);
    }
    for (int call = 0; call < line.size; call++) {
      counts[line.typeId(call)] = 0;
    }
  }

  static Blame[] of(Timeline[] lines, int typeCount) {
    double[][] meanNs = new double[WORK.length][typeCount];
    for (Timeline line : lines) {
      for (int call = 0; call < line.size; call++) {
        for (Part part : WORK) {
          meanNs[part.ordinal()][line.typeId(call)] += (double) line.ns(part, call) / lines.length;
        }
      }
    }
    int[] counts = new int[typeCount];
    return Arrays.stream(lines).map(line -> new Blame(line, meanNs, counts)).toArray(Blame[]::new);
  }

  /** Lays a cost on one part of the calls from {@code first} up to, and without, {@code end}. */
  void add(Part part, int first, int end, double costNs) {
    int open = part == Part.WAIT ? Math.min(end, taken) : end;
    double weight = weights[part.ordinal()][open] - weights[part.ordinal()][Math.min(first, open)];
    if (weight > 0) {
      steps[part.ordinal()][open] += costNs / weight;
      steps[part.ordinal()][first] -= costNs / weight;
    }
  }

  /** What has fallen on a call's wait. Calls must be taken from the last to the first. */
  double takeWait(int call) {
    for (; taken > call; taken--) {
      waitRate += steps[Part.WAIT.ordinal()][taken];
    }
    return Math.max(0, waitRate) * line.ns(Part.WAIT, call);
  }

  void settle(Delays delays) {
    for (Part part : WORK) {
      double[] sums = weights[part.ordinal()];
      double rate = 0;
      for (int call = line.size - 1; call >= 0; call--) {
        rate += steps[part.ordinal()][call + 1];
        double costNs = rate * (sums[call + 1] - sums[call]);
        // Less than this is what rounding leaves of costs that have cancelled.
        if (costNs > 0.01) {
          delays.add(line, call, part, costNs);
          line.causedNs[call] += part == Part.COMPUTE ? 0 : costNs;
        }
      }
    }
  }
}
