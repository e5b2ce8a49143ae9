package weft.learn;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import weft.WeftException;
import weft.learn.Evaluation.Baseline;
import weft.learn.Evaluation.Importance;
import weft.learn.Split.Fold;
import weft.units.Human;

/** Trains the model and the baselines on each fold, and pools their answers for the test rows. */
final class Evaluator {
  private static final int MAX_THREADS = 4;
  // Beyond this, the heap holds only one fold's copy of the features at a time.
  private static final long MAX_PARALLEL_CELLS = 5_000_000;
  private static final int EXPLAINED_ROWS = 2000;

  private final Examples examples;
  private final Split split;

  private record Fitted(Fold fold, Model model, Lookup lookup) {}

  Evaluator(Examples examples, Split split) {
    this.examples = examples;
    this.split = split;
  }

  Evaluation evaluate() {
    requireBothClasses(examples.rows(), "");
    List<Fold> folds = split.outer(examples.rows(), examples.labels());
    if (folds.isEmpty()) {
      throw new WeftException(
          "no rows are left to test on, since all have one time or are one group; give more data");
    }
    int[] tested = folds.stream().flatMapToInt(fold -> Arrays.stream(fold.test())).toArray();
    if (split.isByTime()) {
      requireBothClasses(folds.get(0).train(), " in the first 70%, which train");
      requireBothClasses(tested, " in the last 30%, which test");
    }
    List<Fitted> fitted = fit(folds);
    Answers model = new Answers(examples.labels());
    Answers majority = new Answers(examples.labels());
    Answers lookup = new Answers(examples.labels());
    for (Fitted each : fitted) {
      int[] train = each.fold.train();
      int[] test = each.fold.test();
      model.add(test, each.model.probabilities(examples.features(), test), each.model.cutoff());
      lookup.add(test, each.lookup.probabilities(test), each.lookup.cutoff());
      // One probability in all folds, so that it ranks no row above another.
      boolean mostlyYes = 2 * examples.positives(train) > train.length;
      majority.add(test, new float[test.length], mostlyYes ? 0 : 1);
    }
    List<int[]> groups = split.groups(tested);
    return new Evaluation(
        model.scores(),
        (int) Math.round(folds.stream().mapToInt(f -> f.train().length).average().orElseThrow()),
        fitted.stream().mapToDouble(each -> each.model.cutoff()).average().orElseThrow(),
        List.of(
            new Baseline(
                "majority",
                List.of(),
                majority.scores(),
                Lead.of(model, majority, groups, examples.size())),
            new Baseline(
                "lookup",
                fitted.get(0).lookup.columns(),
                lookup.scores(),
                Lead.of(model, lookup, groups, examples.size()))),
        importance(fitted),
        Giveaways.in(examples));
  }

  private void requireBothClasses(int[] rows, String part) {
    int positives = examples.positives(rows);
    if (positives == 0 || positives == rows.length) {
      throw new WeftException(
          "the label is %s for all %s%s; a model needs both kinds, so give more data or another label"
              .formatted(positives > 0, Human.count(rows.length, "row"), part));
    }
  }

  private List<Fitted> fit(List<Fold> folds) {
    boolean small = (long) examples.size() * examples.features().size() <= MAX_PARALLEL_CELLS;
    int threads = Math.min(small ? MAX_THREADS : 1, Runtime.getRuntime().availableProcessors());
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      List<CompletableFuture<Fitted>> started =
          folds.stream().map(fold -> CompletableFuture.supplyAsync(() -> fit(fold), pool)).toList();
      return started.stream().map(CompletableFuture::join).toList();
    } catch (CompletionException e) {
      throw ExceptionUtils.asRuntimeException(e.getCause());
    } finally {
      pool.shutdownNow();
    }
  }

  private Fitted fit(Fold fold) {
    return new Fitted(
        fold,
        new Trainer(examples, split).train(fold.train()),
        new Lookup(examples, split, fold.train()));
  }

  private List<Importance> importance(List<Fitted> fitted) {
    List<Feature> features = examples.features();
    double[] moved = new double[features.size()];
    for (Fitted each : fitted) {
      int[] rows = Examples.sample(each.fold.test(), EXPLAINED_ROWS / fitted.size());
      for (float[] contributions : each.model.contributions(features, rows)) {
        Arrays.setAll(moved, i -> moved[i] + Math.abs(contributions[i]));
      }
    }
    double all = Arrays.stream(moved).sum();
    return IntStream.range(0, moved.length)
        .mapToObj(i -> new Importance(features.get(i).name(), all == 0 ? 0 : moved[i] / all))
        .sorted(Comparator.comparingDouble(Importance::share).reversed())
        .toList();
  }
}
