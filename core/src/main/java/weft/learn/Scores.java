package weft.learn;

/**
 * How well a predictor did on test rows. Precision is 0 if it never said yes.
 *
 * @param prAuc average precision; chance gives the share of positives
 */
public record Scores(
    int truePositives, int falsePositives, int falseNegatives, int trueNegatives, double prAuc) {

  public int testRows() {
    return testPositives() + falsePositives + trueNegatives;
  }

  public int testPositives() {
    return truePositives + falseNegatives;
  }

  public double accuracy() {
    return share(truePositives + trueNegatives, testRows());
  }

  public double balancedAccuracy() {
    return (recall() + share(trueNegatives, trueNegatives + falsePositives)) / 2;
  }

  public double precision() {
    return share(truePositives, truePositives + falsePositives);
  }

  public double recall() {
    return share(truePositives, testPositives());
  }

  public double f1() {
    return share(2 * truePositives, 2 * truePositives + falsePositives + falseNegatives);
  }

  private static double share(int part, int whole) {
    return whole == 0 ? 0 : (double) part / whole;
  }
}
