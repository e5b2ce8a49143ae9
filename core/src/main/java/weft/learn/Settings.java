package weft.learn;

import java.util.ArrayList;
import java.util.List;
import weft.learn.Split.Fold;

/**
 * What is chosen for a model, on its training rows alone: they are split again, as the whole was,
 * and the choice with the least log loss on the rows held back wins.
 *
 * @param cutoff the probability from which the answer is yes
 */
record Settings(int depth, int rounds, double cutoff) {
  private static final int[] DEPTHS = {3, 6};
  private static final int STEP_ROUNDS = 10;
  private static final int PATIENT_ROUNDS = 30;
  private static final int MAX_ROUNDS = 300;
  private static final int MAX_ROWS = 50_000;
  private static final int MIN_OF_EACH_CLASS = 10;
  private static final Settings UNTUNED = new Settings(3, 100, Answers.EVEN_ODDS);

  private record Tried(Settings settings, double loss) {}

  /** A model in the making, with the rows that judge it. */
  private static final class Trial implements AutoCloseable {
    final Fold fold;
    final Trees.Matrix train;
    final Trees.Matrix test;
    final Trees trees;

    Trial(Examples examples, Fold fold, int depth) {
      List<Encoding> encodings = Model.encodings(examples, fold.train());
      this.fold = fold;
      train = new Trees.Matrix(encodings, examples.features(), fold.train());
      test = new Trees.Matrix(encodings, examples.features(), fold.test());
      trees = Trees.start(train, fold.train(), examples.labels(), depth);
    }

    @Override
    public void close() {
      trees.close();
      train.close();
      test.close();
    }
  }

  static Settings choose(Examples examples, Split split, int[] training) {
    List<Fold> folds = split.inner(Examples.sample(training, MAX_ROWS), examples.labels());
    int held = folds.stream().mapToInt(fold -> fold.test().length).sum();
    int positives = folds.stream().mapToInt(fold -> examples.positives(fold.test())).sum();
    if (Math.min(positives, held - positives) < MIN_OF_EACH_CLASS) {
      return UNTUNED;
    }
    Tried best = new Tried(UNTUNED, Double.POSITIVE_INFINITY);
    for (int depth : DEPTHS) {
      Tried tried = grow(examples, folds, depth);
      best = tried.loss < best.loss ? tried : best;
    }
    return best.settings;
  }

  private static Tried grow(Examples examples, List<Fold> folds, int depth) {
    List<Trial> trials = new ArrayList<>();
    try {
      folds.forEach(fold -> trials.add(new Trial(examples, fold, depth)));
      Tried best = new Tried(UNTUNED, Double.POSITIVE_INFINITY);
      for (int rounds = STEP_ROUNDS;
          rounds <= Math.min(MAX_ROUNDS, best.settings.rounds + PATIENT_ROUNDS);
          rounds += STEP_ROUNDS) {
        Answers answers = new Answers(examples.labels());
        for (Trial trial : trials) {
          trial.trees.grow(trial.train, STEP_ROUNDS);
          answers.add(trial.fold.test(), trial.trees.probabilities(trial.test), Answers.EVEN_ODDS);
        }
        double loss = answers.logLoss();
        if (loss < best.loss) {
          best = new Tried(new Settings(depth, rounds, answers.cutoff()), loss);
        }
      }
      return best;
    } finally {
      trials.forEach(Trial::close);
    }
  }
}
