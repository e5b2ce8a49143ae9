package weft.cli.output;

import java.util.ArrayList;
import java.util.List;

/** Wraps sentences to the terminal. */
public final class Paragraph {
  private static final int LEAST_COLUMNS = 40;
  private static final int MOST_COLUMNS = 100;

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
    for (String word : text.split(" ", -1)) {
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
