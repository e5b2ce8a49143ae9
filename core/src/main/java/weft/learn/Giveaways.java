package weft.learn;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.BitSet;
import java.util.List;

/** Finds features that tell the label on their own, as one that is measured afterwards would. */
final class Giveaways {
  // Of the rarer class.
  private static final double MAX_WRONG_SHARE = 0.02;
  private static final int MIN_RARER_ROWS = 10;
  private static final int MAX_ROWS = 200_000;

  private Giveaways() {}

  static List<String> in(Examples examples) {
    int[] rows = Examples.sample(examples.rows(), MAX_ROWS);
    int positives = examples.positives(rows);
    int rarer = Math.min(positives, rows.length - positives);
    return examples.features().stream()
        .filter(feature -> rarer >= MIN_RARER_ROWS)
        .filter(feature -> wrong(feature, rows, examples) <= MAX_WRONG_SHARE * rarer)
        .map(Feature::name)
        .toList();
  }

  private static int wrong(Feature feature, int[] rows, Examples examples) {
    return feature instanceof Feature.Categories categories
        ? wrongByCategory(categories, rows, examples.labels())
        : wrongByThreshold((Feature.Numbers) feature, rows.clone(), examples);
  }

  /** A category's first row counts as wrong if it is its only one: an id predicts nothing. */
  private static int wrongByCategory(Feature.Categories feature, int[] rows, BitSet labels) {
    int[][] counts = new int[2][feature.names().size()];
    for (int row : rows) {
      counts[labels.get(row) ? 1 : 0][feature.code(row)]++;
    }
    int wrong = 0;
    for (int code = 0; code < counts[0].length; code++) {
      wrong +=
          counts[0][code] + counts[1][code] == 1 ? 1 : Math.min(counts[0][code], counts[1][code]);
    }
    return wrong;
  }

  /** Missing values sort last, so a value that only one class has is found too. */
  private static int wrongByThreshold(Feature.Numbers feature, int[] rows, Examples examples) {
    IntArrays.unstableSort(rows, (a, b) -> Float.compare(feature.value(a), feature.value(b)));
    int wrongIfYesAbove = rows.length - examples.positives(rows);
    int least = rows.length;
    for (int at = 0; at < rows.length - 1; at++) {
      wrongIfYesAbove += examples.labels().get(rows[at]) ? 1 : -1;
      if (Float.compare(feature.value(rows[at]), feature.value(rows[at + 1])) != 0) {
        least = Math.min(least, Math.min(wrongIfYesAbove, rows.length - wrongIfYesAbove));
      }
    }
    return least;
  }
}
