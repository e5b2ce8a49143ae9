package weft.learn;

import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.BitSet;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a predictor said of rows that it had not seen, beside the truth. */
final class Answers {
  static final double EVEN_ODDS = 0.5;
  private static final double LEAST_PROBABILITY = 1e-6;
  // A best F1 that is not this far from that of always saying yes, towards 1, may be luck.
  private static final double LEAST_SKILL = 0.1;

  private final BitSet labels;
  private final IntArrayList rows = new IntArrayList();
  private final FloatArrayList probabilities = new FloatArrayList();
  private final BitSet saidYes = new BitSet();
  private int @Nullable [] ranking;

  private record Curve(double averagePrecision, double bestF1) {}

  Answers(BitSet labels) {
    this.labels = labels;
  }

  void add(int[] tested, float[] predicted, double cutoff) {
    for (int i = 0; i < tested.length; i++) {
      saidYes.set(rows.size(), predicted[i] >= cutoff);
      rows.add(tested[i]);
      probabilities.add(predicted[i]);
    }
    ranking = null;
  }

  Scores scores() {
    int[][] counts = new int[2][2];
    for (int i = 0; i < rows.size(); i++) {
      counts[labels.get(rows.getInt(i)) ? 1 : 0][saidYes.get(i) ? 1 : 0]++;
    }
    return new Scores(counts[1][1], counts[0][1], counts[1][0], counts[0][0], prAuc(row -> 1));
  }

  /** Average precision, with each row counted so many times. NaN without positives. */
  double prAuc(IntUnaryOperator timesOfRow) {
    return curve(timesOfRow).averagePrecision;
  }

  double logLoss() {
    double sum = 0;
    for (int i = 0; i < rows.size(); i++) {
      double yes = probabilities.getFloat(i);
      sum -= Math.log(Math.max(LEAST_PROBABILITY, labels.get(rows.getInt(i)) ? yes : 1 - yes));
    }
    return sum / rows.size();
  }

  /**
   * The probability from which to say yes. For true probabilities F1 peaks at half its own best
   * value, which is steadier than the place of the peak in a sample.
   */
  double cutoff() {
    double positives = (double) rows.intStream().filter(labels::get).count();
    double alwaysYes = 2 * positives / (positives + rows.size());
    double best = curve(row -> 1).bestF1;
    return best > alwaysYes + LEAST_SKILL * (1 - alwaysYes) ? best / 2 : EVEN_ODDS;
  }

  private Curve curve(IntUnaryOperator timesOfRow) {
    int[] order = ranking();
    double positives = rows.intStream().filter(labels::get).map(timesOfRow).sum();
    double area = 0;
    double bestF1 = 0;
    long taken = 0;
    long found = 0;
    long foundBefore = 0;
    for (int at = 0; at < order.length; at++) {
      int row = rows.getInt(order[at]);
      int times = timesOfRow.applyAsInt(row);
      taken += times;
      found += labels.get(row) ? times : 0;
      boolean tied =
          at + 1 < order.length
              && probabilities.getFloat(order[at + 1]) == probabilities.getFloat(order[at]);
      if (!tied && found > foundBefore) {
        area += (double) (found - foundBefore) * found / taken;
        bestF1 = Math.max(bestF1, 2.0 * found / (positives + taken));
        foundBefore = found;
      }
    }
    return new Curve(area / positives, bestF1);
  }

  private int[] ranking() {
    if (ranking == null) {
      ranking = IntStream.range(0, rows.size()).toArray();
      IntArrays.unstableSort(
          ranking, (a, b) -> Float.compare(probabilities.getFloat(b), probabilities.getFloat(a)));
    }
    return ranking;
  }
}
