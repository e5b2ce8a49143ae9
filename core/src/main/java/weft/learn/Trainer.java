package weft.learn;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import weft.learn.Split.Fold;

/**
 * Makes a model from training rows alone. Its parts err in different ways, so their mean carries
 * over to later rows better than a part that won a trial does. The rows are split again, as the
 * whole was, only to set the cut-off and to drop parts that clearly do harm.
 */
final class Trainer {
  private static final int SHALLOW_DEPTH = 2;
  private static final double SHALLOW_LEAF_WEIGHT = 0.5;
  // Where one class is rare, all rows together weigh little, and a leaf must be allowed less.
  private static final double SHALLOW_LEAF_SHARE = 0.005;
  private static final Trees.Shape DEEP = new Trees.Shape(6, 5);
  private static final double CLEARLY_LESS = 0.9;
  private static final int MAX_TRIAL_ROWS = 50_000;
  private static final int MAX_LOOKUP_ROWS = 20_000;
  private static final int MIN_OF_EACH_CLASS = 10;

  private final Examples examples;
  private final Split split;

  private enum Parts {
    ALL(0, 2),
    BOTH_KINDS_OF_TREES(0, 2),
    SHALLOW_TREES(0, 1),
    DEEP_TREES(1, 2);

    private final int from;
    private final int to;

    Parts(int from, int to) {
      this.from = from;
      this.to = to;
    }

    Model of(Model whole, double cutoff) {
      return new Model(
          whole.features(),
          cutoff,
          whole.trees().subList(from, to),
          this == ALL ? whole.lookup() : null);
    }
  }

  Trainer(Examples examples, Split split) {
    this.examples = examples;
    this.split = split;
  }

  Model train(int[] rows) {
    List<Fold> folds = split.inner(Examples.sample(rows, MAX_TRIAL_ROWS), examples.labels());
    int held = folds.stream().mapToInt(fold -> fold.test().length).sum();
    int positives = folds.stream().mapToInt(fold -> examples.positives(fold.test())).sum();
    if (Math.min(positives, held - positives) < MIN_OF_EACH_CLASS) {
      // Too few to judge by, or to fill a leaf of the deep trees.
      return Parts.SHALLOW_TREES.of(fit(rows, false), Answers.EVEN_ODDS);
    }
    boolean withLookup = rows.length <= MAX_LOOKUP_ROWS;
    Map<Parts, Answers> trials = new EnumMap<>(Parts.class);
    for (Fold fold : folds) {
      Model whole = fit(fold.train(), withLookup);
      for (Parts parts : Parts.values()) {
        Model model = parts.of(whole, Answers.EVEN_ODDS);
        trials
            .computeIfAbsent(parts, first -> new Answers(examples.labels()))
            .add(
                fold.test(), model.probabilities(examples.features(), fold.test()), model.cutoff());
      }
    }
    Map.Entry<Parts, Answers> best =
        trials.entrySet().stream()
            .min(
                Comparator.comparingDouble(
                    trial ->
                        trial.getValue().logLoss()
                            * (trial.getKey() == Parts.ALL ? CLEARLY_LESS : 1)))
            .orElseThrow();
    return best.getKey().of(fit(rows, withLookup), best.getValue().cutoff());
  }

  private Trees.Shape shallow(int[] rows) {
    double positives = examples.positives(rows);
    double weight = positives * (1 - positives / rows.length);
    return new Trees.Shape(
        SHALLOW_DEPTH, Math.min(SHALLOW_LEAF_WEIGHT, SHALLOW_LEAF_SHARE * weight));
  }

  private Model fit(int[] rows, boolean withLookup) {
    List<Feature> features = examples.features();
    List<Encoding> encodings = features.stream().map(each -> Encoding.learn(each, rows)).toList();
    List<byte[]> trees = new ArrayList<>();
    try (Trees.Matrix matrix = new Trees.Matrix(encodings, features, rows)) {
      for (Trees.Shape shape : List.of(shallow(rows), DEEP)) {
        try (Trees grown = Trees.grow(matrix, rows, examples.labels(), shape)) {
          trees.add(grown.json());
        }
      }
    }
    // New rows bring only the features.
    List<Feature> keys = examples.history().stream().filter(features::contains).toList();
    LookupTable lookup =
        withLookup && !keys.isEmpty()
            ? new Lookup(examples.lookedUpBy(keys), split, rows).table()
            : null;
    return new Model(encodings, Answers.EVEN_ODDS, trees, lookup);
  }
}
