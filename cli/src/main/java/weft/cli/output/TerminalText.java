package weft.cli.output;

import java.util.regex.Pattern;

/** Keeps users' text from steering the terminal. */
public final class TerminalText {
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\u202a-\\u202e\\u2066-\\u2069]");

  private TerminalText() {}

  /** The text on one line, with each control character spelled as an escape. */
  public static String plain(String text) {
    if (isPrintableAscii(text)) {
      return text;
    }
    return CONTROL
        .matcher(text)
        .replaceAll(match -> "\\\\u%04x".formatted((int) match.group().charAt(0)));
  }

  private static boolean isPrintableAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) < ' ' || text.charAt(i) > '~') {
        return false;
      }
    }
    return true;
  }
}
