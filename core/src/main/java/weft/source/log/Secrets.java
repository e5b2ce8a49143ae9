package weft.source.log;

import java.util.regex.Pattern;

/** Masks the keys that a fabric's logs print: M_Key, P_Key, Q_Key, SM_Key and their kin. */
final class Secrets {
  private static final String NAME =
      "(?<![a-z])(?:[mpqblrc]|s[ma]|cc|vs|am|n2n|api|auth)?[_-]?keys?(?![a-z])";
  private static final String LINK = "(?:[\\s:=.,(\\[\"'<>!-]|\\b(?:is|was|of|to|value)\\b){0,60}+";
  private static final String VALUE = "(?:0x[0-9a-f]++|(?=[a-f]*+\\d)[0-9a-f]++|[a-f]{4,}+)\\b";
  private static final Pattern KEY = Pattern.compile("(?i)(" + NAME + LINK + ")" + VALUE);

  /** As in "Q_Key mismatch: query 0x1 group 0x2". */
  private static final Pattern COMPARED =
      Pattern.compile(
          "(?i)(\\b(?:query|group|expected|got|received|given|ours?|new|old|instead of|vs\\.?)"
              + LINK
              + ")0x[0-9a-f]++");

  private static final Pattern ANY_NAME = Pattern.compile("(?i)" + NAME);

  private Secrets() {}

  /** A stretch of the line, fit to be stored or shown. */
  static String masked(Line line, int from, int to) {
    String text = line.text(from, to);
    byte[] bytes = line.bytes;
    for (int at = from + 2; (at = Scan.findLetter(bytes, at, to, 'y')) < to; at++) {
      if ((bytes[at - 1] | ' ') == 'e' && (bytes[at - 2] | ' ') == 'k') {
        return masked(text);
      }
    }
    return text;
  }

  static String masked(String text) {
    return hasKey(text) && ANY_NAME.matcher(text).find()
        ? COMPARED.matcher(KEY.matcher(text).replaceAll("$1***")).replaceAll("$1***")
        : text;
  }

  private static boolean hasKey(String text) {
    return text.contains("ey") || text.contains("EY") || text.contains("Ey") || text.contains("eY");
  }
}
