package weft.learn;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * How far a model's PR-AUC is above a baseline's, with a 95% interval from drawing the test's
 * groups again and again.
 */
public record Lead(double prAuc, double low, double high) {
  private static final int MAX_DRAWS = 400;
  private static final int MIN_DRAWS = 80;
  private static final int DRAWN_ROWS = 20_000_000;
  private static final double TAIL = 0.025;
  private static final long SEED = 1;

  /** Whether luck does not explain it. */
  public boolean isClear() {
    return low > 0;
  }

  static Lead of(Answers model, Answers baseline, List<int[]> groups, int size) {
    SplittableRandom random = new SplittableRandom(SEED);
    int[] times = new int[size];
    double[] leads = new double[Math.max(MIN_DRAWS, Math.min(MAX_DRAWS, DRAWN_ROWS / size))];
    for (int draw = 0; draw < leads.length; draw++) {
      Arrays.fill(times, 0);
      for (int i = 0; i < groups.size(); i++) {
        for (int row : groups.get(random.nextInt(groups.size()))) {
          times[row]++;
        }
      }
      double lead = model.prAuc(row -> times[row]) - baseline.prAuc(row -> times[row]);
      // A draw without positives shows no lead.
      leads[draw] = Double.isNaN(lead) ? 0 : lead;
    }
    Arrays.sort(leads);
    int tail = (int) (TAIL * leads.length);
    return new Lead(
        model.prAuc(row -> 1) - baseline.prAuc(row -> 1),
        leads[tail],
        leads[leads.length - 1 - tail]);
  }
}
