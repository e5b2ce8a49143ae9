package weft.source.log;

import java.util.Locale;
import java.util.Optional;

/** For the text and the level of a log line that reach Weft in a table's cells. */
public final class LogText {
  private LogText() {}

  /** Without the keys that it prints. */
  public static String masked(String text) {
    return text.toLowerCase(Locale.ROOT).contains("key") ? Secrets.masked(text) : text;
  }

  /** Empty for a word that is no known level. */
  public static Optional<String> severity(String word) {
    return Severities.named(word);
  }
}
