package weft.predict;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import weft.learn.Evaluation;
import weft.learn.Evaluation.Baseline;
import weft.learn.Lead;
import weft.learn.Scores;
import weft.units.Human;

/**
 * How well a {@link Question} can be answered.
 *
 * @param verdict whether the model is worth more than the baselines, in plain sentences
 * @param warnings reasons to doubt the scores
 */
public record Study(
    String label,
    String method,
    Evaluation evaluation,
    List<String> verdict,
    List<String> warnings) {
  private static final int FEW_ROWS = 20;

  public static Study of(Question question) {
    Evaluation evaluation = Evaluation.of(question.examples(), question.split());
    return new Study(
        question.label(), question.method(), evaluation, verdict(evaluation), doubts(evaluation));
  }

  private static List<String> verdict(Evaluation evaluation) {
    Scores model = evaluation.scores();
    Baseline rival =
        evaluation.baselines().stream()
            .min(
                Comparator.comparing((Baseline each) -> each.lead().isClear())
                    .thenComparingDouble(each -> each.lead().prAuc()))
            .orElseThrow();
    Lead lead = rival.lead();
    String against =
        format("its PR-AUC is %.3f against %.3f", model.prAuc(), rival.scores().prAuc());
    String interval = format("95%% interval of the lead: %.3f to %.3f", lead.low(), lead.high());
    List<String> sentences = new ArrayList<>();
    if (lead.isClear()) {
      sentences.add(
          format(
              "The model beats both baselines: %s for %s (%s).", against, name(rival), interval));
      evaluation.baselines().stream()
          .max(Comparator.comparingDouble(each -> each.scores().accuracy()))
          .filter(best -> best.scores().accuracy() >= model.accuracy())
          .map(best -> format("It ranks rows better, but %s has as high an accuracy.", name(best)))
          .ifPresent(sentences::add);
    } else {
      String luck = lead.prAuc() > 0 ? ", which may be luck (" + interval + ")" : "";
      sentences.add(
          format("The model is no better than a baseline, %s: %s%s.", name(rival), against, luck));
    }
    return List.copyOf(sentences);
  }

  private static String name(Baseline baseline) {
    return baseline.name().equals("majority") ? "the majority class" : "the lookup of history";
  }

  private static List<String> doubts(Evaluation evaluation) {
    List<String> doubts = new ArrayList<>();
    for (String feature : evaluation.giveaways()) {
      doubts.add(
          feature
              + " alone gives the label away; unless it is known beforehand, that is a leak and"
              + " the scores mean nothing");
    }
    int positives = evaluation.scores().testPositives();
    int negatives = evaluation.scores().testRows() - positives;
    if (Math.min(positives, negatives) < FEW_ROWS) {
      doubts.add(
          "the test has only %s, so its scores are rough"
              .formatted(
                  positives <= negatives
                      ? Human.count(positives, "positive row")
                      : Human.count(negatives, "negative row")));
    }
    return List.copyOf(doubts);
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static String format(String template, Object... values) {
    return String.format(Locale.ROOT, template, values);
  }
}
