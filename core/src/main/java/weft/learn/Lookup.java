package weft.learn;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import weft.learn.Split.Fold;

/**
 * The baseline that needs no learning: the share of positives among the training rows with the same
 * values. Its columns are added one by one while they help on training rows held back. Where few
 * rows or none have the same values, it leans on the answer without the last column.
 */
final class Lookup {
  private static final int MAX_COLUMNS = 6;
  private static final int MAX_CHOOSING_ROWS = 50_000;
  // So many rows' worth of trust goes to the answer without the last column.
  private static final int PRIOR_ROWS = 2;

  private record Key(LookupTable.Key bins, Feature values) {
    int code(int row) {
      return bins.code(values, row);
    }
  }

  private final BitSet labels;
  private final int[] training;
  private final List<Key> keys = new ArrayList<>();
  private double cutoff = Answers.EVEN_ODDS;

  /** A fold's rows, sorted into cells by some keys, and the answers for its test rows. */
  private final class Cells {
    final Fold fold;
    final int[] ofTrain;
    final int[] ofTest;
    final float[] answers;

    Cells(Fold fold) {
      this.fold = fold;
      ofTrain = new int[fold.train().length];
      ofTest = new int[fold.test().length];
      answers = new float[ofTest.length];
      long positives = Arrays.stream(fold.train()).filter(labels::get).count();
      Arrays.fill(answers, (float) positives / ofTrain.length);
    }

    Cells dividedBy(Key key) {
      Cells finer = new Cells(fold);
      Long2IntOpenHashMap cells = new Long2IntOpenHashMap();
      int[] rows = new int[ofTrain.length + 1];
      int[] positives = new int[rows.length];
      for (int i = 0; i < ofTrain.length; i++) {
        int row = fold.train()[i];
        int cell = cells.computeIfAbsent(pair(ofTrain[i], key, row), unseen -> cells.size() + 1);
        finer.ofTrain[i] = cell;
        rows[cell]++;
        positives[cell] += labels.get(row) ? 1 : 0;
      }
      for (int i = 0; i < ofTest.length; i++) {
        // Values that training lacks get cell 0, which is empty.
        int cell = cells.get(pair(ofTest[i], key, fold.test()[i]));
        finer.ofTest[i] = cell;
        finer.answers[i] = (positives[cell] + PRIOR_ROWS * answers[i]) / (rows[cell] + PRIOR_ROWS);
      }
      return finer;
    }
  }

  Lookup(Examples examples, Split split, int[] training) {
    this.labels = examples.labels();
    this.training = training;
    int[] sample = Examples.sample(training, MAX_CHOOSING_ROWS);
    List<Key> left = new ArrayList<>();
    examples
        .history()
        .forEach(column -> left.add(new Key(LookupTable.Key.of(column, sample), column)));
    left.removeIf(key -> Arrays.stream(sample).map(key::code).distinct().limit(2).count() < 2);
    List<Cells> folds = split.inner(sample, labels).stream().map(Cells::new).toList();
    // It always takes one column: without any it would be the other baseline.
    double loss = Double.POSITIVE_INFINITY;
    while (keys.size() < MAX_COLUMNS) {
      Key best = null;
      for (Key key : left) {
        double with = answers(divided(folds, key)).logLoss();
        if (with < loss) {
          loss = with;
          best = key;
        }
      }
      if (best == null) {
        break;
      }
      keys.add(best);
      left.remove(best);
      folds = divided(folds, best);
      cutoff = answers(folds).cutoff();
    }
  }

  List<String> columns() {
    return keys.stream().map(key -> key.values.name()).toList();
  }

  double cutoff() {
    return cutoff;
  }

  float[] probabilities(int[] rows) {
    Cells cells = new Cells(new Fold(training, rows));
    for (Key key : keys) {
      cells = cells.dividedBy(key);
    }
    return cells.answers;
  }

  LookupTable table() {
    Cells cells = new Cells(new Fold(training, training));
    float overall = cells.answers[0];
    Map<String, Float> shares = new TreeMap<>();
    String[] paths = new String[training.length];
    Arrays.fill(paths, "");
    for (Key key : keys) {
      cells = cells.dividedBy(key);
      for (int i = 0; i < training.length; i++) {
        paths[i] = key.bins.path(paths[i], key.values, training[i]);
        shares.put(paths[i], cells.answers[i]);
      }
    }
    return new LookupTable(keys.stream().map(Key::bins).toList(), overall, shares);
  }

  private static List<Cells> divided(List<Cells> folds, Key key) {
    return folds.stream().map(cells -> cells.dividedBy(key)).toList();
  }

  private Answers answers(List<Cells> folds) {
    Answers answers = new Answers(labels);
    folds.forEach(cells -> answers.add(cells.fold.test(), cells.answers, Answers.EVEN_ODDS));
    return answers;
  }

  private static long pair(int cell, Key key, int row) {
    return ((long) cell << Integer.SIZE) + key.code(row);
  }
}
