package weft.cli.output;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Wraps sentences to the terminal. */
public final class Paragraph {
  private static final int LEAST_COLUMNS = 40;
  private static final int MOST_COLUMNS = 100;

  /** A line breaks at a blank, but not between a number and its unit. */
  private static final Pattern BREAKS = Pattern.compile(" (?!(?:[num]?s|min|[kKMGT]?i?B)\\b)");

  /** The width of wrapped text. */
  public static final int COLUMNS =
      Terminal.ofStandardOutput()
          .map(terminal -> Math.max(LEAST_COLUMNS, Math.min(MOST_COLUMNS, terminal.columns() - 1)))
          .orElse(MOST_COLUMNS);

  private Paragraph() {}

  /** Later lines are indented as far as the label goes. */
  public static List<String> lines(String label, String text) {
    List<String> lines = new ArrayList<>();
    StringBuilder line = new StringBuilder(label);
    for (String word : BREAKS.split(text, -1)) {
      if (line.length() > label.length() && line.length() + word.length() > COLUMNS) {
        lines.add(line.toString().stripTrailing());
        line = new StringBuilder(" ".repeat(label.length()));
      }
      line.append(word).append(' ');
    }
    lines.add(line.toString().stripTrailing());
    return lines;
  }
}
