package weft.diagnose.time;

import java.util.Arrays;

/**
 * The waiting that falls on one rank's calls in one window. A cost is laid on a range of calls in
 * constant time. Within the range it goes to the calls that took longer than their place takes on
 * the mean rank, so that work which all ranks share is not named.
 */
@SuppressWarnings("EnumOrdinal") // It only indexes arrays that are never stored.
final class Blame {
  static final Part[] WORK = {Part.COMPUTE, Part.TRANSFER, Part.IO};

  /** Where no call stands out, a cost is shared by time. */
  private static final double PLAIN_WEIGHT = 0.01;

  private static final int CELLS_PER_CALL = 2 * WORK.length;

  private final Timeline line;

  /** By part and type of call, on the mean rank. */
  private final double[][] meanNs;

  /** Zeros, one for each type of call, that all ranks borrow. */
  private final int[] counts;

  /**
   * For each call and part, side by side: the sum of the weights of the calls before it, and by how
   * much the cost for a unit of weight rises on going back past its start. Empty until the rank is
   * blamed.
   */
  private double[] cells = {};

  private Blame(Timeline line, double[][] meanNs, int[] counts) {
    this.line = line;
    this.meanNs = meanNs;
    this.counts = counts;
  }

  private void weigh() {
    cells = new double[(line.size + 1) * CELLS_PER_CALL];
    for (int call = 0; call < line.size; call++) {
      counts[line.typeId(call)]++;
    }
    for (int call = 0; call < line.size; call++) {
      int type = line.typeId(call);
      for (Part part : WORK) {
        long ns = line.ns(part, call);
        double excessNs = Math.max(0, ns - meanNs[part.ordinal()][type] / counts[type]);
        cells[sum(part, call + 1)] = cells[sum(part, call)] + excessNs + PLAIN_WEIGHT * ns;
      }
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
    if (cells.length == 0) {
      weigh();
    }
    double weight = cells[sum(part, end)] - cells[sum(part, first)];
    if (weight > 0) {
      cells[step(part, end)] += costNs / weight;
      cells[step(part, first)] -= costNs / weight;
    }
  }

  void settle(Delays delays) {
    if (cells.length == 0) {
      return;
    }
    for (Part part : WORK) {
      double rate = 0;
      for (int call = line.size - 1; call >= 0; call--) {
        rate += cells[step(part, call + 1)];
        double costNs = rate * (cells[sum(part, call + 1)] - cells[sum(part, call)]);
        // Less than this is what rounding leaves of costs that have cancelled.
        if (costNs > 0.01) {
          delays.add(line, call, part, costNs);
          line.causedNs[call] += part == Part.COMPUTE ? 0 : costNs;
        }
      }
    }
  }

  private static int sum(Part part, int call) {
    return call * CELLS_PER_CALL + 2 * part.ordinal();
  }

  private static int step(Part part, int call) {
    return sum(part, call) + 1;
  }
}
