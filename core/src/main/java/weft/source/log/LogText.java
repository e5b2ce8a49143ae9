package weft.source.log;

import java.util.Optional;

/** For the text, the node and the level of a log line that reach Weft in a table's cells. */
public final class LogText {
  private LogText() {}

  /** Without the keys that it prints. */
  public static String masked(String text) {
    return Secrets.masked(text);
  }

  /** A GUID as the fabric's tables spell it; any other name as it is. */
  public static String node(String name) {
    return Events.node(name);
  }

  /** Empty for a word that is no known level. */
  public static Optional<String> severity(String word) {
    return Severities.named(word);
  }
}
