package weft.cli.output;

/** Keeps users' text from steering the terminal. */
public final class TerminalText {
  private TerminalText() {}

  /** The text on one line, with each control character spelled as an escape. */
  public static String plain(String text) {
    int first = 0;
    while (first < text.length() && !isControl(text.charAt(first))) {
      first++;
    }
    if (first == text.length()) {
      return text;
    }
    StringBuilder plain = new StringBuilder();
    text.chars().forEach(c -> plain.append(isControl((char) c) ? escape((char) c) : (char) c));
    return plain.toString();
  }

  /** With those that turn the direction of writing. */
  static boolean isControl(char c) {
    return Character.isISOControl(c)
        || (c >= 0x202a && c <= 0x202e)
        || (c >= 0x2066 && c <= 0x2069);
  }

  static String escape(char control) {
    return "\\u%04x".formatted((int) control);
  }
}
