package weft.learn;

import java.util.List;

/**
 * How a model does on rows that it has not seen, beside two baselines on the same rows.
 *
 * @param trainRows of folds, their mean
 * @param cutoff the probability from which the model said yes; of folds, their mean
 * @param baselines {@code majority}, then {@code lookup}
 * @param features the most important first
 * @param giveaways features that tell the label almost without fail on their own
 */
public record Evaluation(
    Scores scores,
    int trainRows,
    double cutoff,
    List<Baseline> baselines,
    List<Importance> features,
    List<String> giveaways) {

  /**
   * A way to answer without a model.
   *
   * @param columns by which it looks up; of folds, those of the first
   * @param lead of the model over this baseline
   */
  public record Baseline(String name, List<String> columns, Scores scores, Lead lead) {}

  /** A feature's share in all that moved the answers for test rows. */
  public record Importance(String feature, double share) {}

  /**
   * Trains and tests.
   *
   * @throws weft.WeftException if a part of the split lacks positives or negatives
   */
  public static Evaluation of(Examples examples, Split split) {
    return new Evaluator(examples, split).evaluate();
  }

  public boolean beatsBaselines() {
    return baselines.stream().allMatch(baseline -> baseline.lead.isClear());
  }
}
