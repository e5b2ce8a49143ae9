package weft.simulate;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Matches words as people type them. */
public final class Spelling {
  private static final int LONGEST_QUOTE = 60;

  private Spelling() {}

  /** The known word that differs at most in letter case, dashes, underscores and spaces. */
  static Optional<String> match(String typed, List<String> known) {
    return known.stream().filter(word -> bare(word).equals(bare(typed))).findFirst();
  }

  /** The known word that was most likely meant, if any is near. */
  public static Optional<String> nearest(String typed, List<String> known) {
    String text = bare(shortened(typed));
    return known.stream()
        .filter(word -> isNear(text, bare(word)))
        .min(Comparator.comparingInt(word -> distance(text, bare(word))));
  }

  /** The way out of an unknown word: the nearest known one, if any is near, and all of them. */
  static String advice(String typed, List<String> known) {
    return nearest(typed, known)
            .map(word -> "did you mean '" + word + "'? Choose from ")
            .orElse("choose from ")
        + String.join(", ", known);
  }

  static String quoted(String typed) {
    return "'" + shortened(typed) + "'";
  }

  private static String shortened(String typed) {
    return typed.length() > LONGEST_QUOTE ? typed.substring(0, LONGEST_QUOTE) + "..." : typed;
  }

  private static String bare(String word) {
    return word.toLowerCase(Locale.ROOT).replaceAll("[-_\\s]", "");
  }

  private static boolean isNear(String typed, String word) {
    return distance(typed, word) <= Math.max(2, word.length() / 3)
        || typed.contains(word)
        || (typed.length() > 2 && word.contains(typed));
  }

  /** Levenshtein's. */
  private static int distance(String from, String to) {
    int[] edits = new int[to.length() + 1];
    for (int i = 0; i <= from.length(); i++) {
      int diagonal = 0;
      for (int j = 0; j <= to.length(); j++) {
        int above = edits[j];
        if (i == 0 || j == 0) {
          edits[j] = i + j;
        } else {
          int replaced = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
          edits[j] = Math.min(replaced, 1 + Math.min(above, edits[j - 1]));
        }
        diagonal = above;
      }
    }
    return edits[to.length()];
  }
}
