package weft.cli.output;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The screen that standard output goes to. */
public record Terminal(int columns, int lines, boolean colour) {
  private static final Pattern SIZE = Pattern.compile("([1-9]\\d{0,3}) ([1-9]\\d{0,3})\\s*");

  /** Java 17 cannot tell, so the launcher says which it is. */
  static boolean isStandardOutput() {
    return Boolean.getBoolean("weft.terminal");
  }

  /** Whether standard output is a terminal whose user wants colour. */
  public static boolean showsColour() {
    return isStandardOutput()
        && System.getenv().getOrDefault("NO_COLOR", "").isEmpty()
        && !"dumb".equals(System.getenv("TERM"));
  }

  /** Empty in a pipe or a file. */
  public static Optional<Terminal> ofStandardOutput() {
    if (!isStandardOutput()) {
      return Optional.empty();
    }
    boolean colour = showsColour();
    return sized(System.getenv("LINES") + " " + System.getenv("COLUMNS"), colour)
        .or(() -> sized(askForSize(), colour))
        .or(() -> sized("24 80", colour));
  }

  private static Optional<Terminal> sized(String linesAndColumns, boolean colour) {
    Matcher size = SIZE.matcher(linesAndColumns);
    return size.matches()
        ? Optional.of(
            new Terminal(Integer.parseInt(size.group(2)), Integer.parseInt(size.group(1)), colour))
        : Optional.empty();
  }

  private static String askForSize() {
    try {
      Process stty =
          new ProcessBuilder("stty", "size")
              .redirectInput(new File("/dev/tty"))
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      return new String(stty.getInputStream().readAllBytes(), StandardCharsets.US_ASCII);
    } catch (IOException noTerminal) {
      return "";
    }
  }
}
