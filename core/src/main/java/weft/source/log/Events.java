package weft.source.log;

import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weft.table.EventRow;

/** Makes a row of a line's fields. */
final class Events {
  private static final Pattern GUID = Pattern.compile("0[xX]\\p{XDigit}{1,16}");
  private static final int GUID_DIGITS = 16;
  private static final int GID_GROUP_DIGITS = 4;

  private final Memo<String> names = new Memo<>(Events::node);
  private final Memo<String> texts = new Memo<>(Secrets::masked);
  private final Memo<String> guids = new Memo<>(Events::guid);
  private final Memo<Optional<String>> severities = new Memo<>(Severities::named);

  EventRow row(Line line, Rule rule, long timeNs) {
    String name = name(line, Field.NODE);
    long lid = line.whole(Field.LID);
    String node =
        line.has(Field.GUID) ? guids.of(line, Field.GUID) : lid >= 0 ? "lid:" + lid : null;
    String nodeName =
        line.has(Field.NODE_NAME) ? name(line, Field.NODE_NAME) : node == null ? null : name;
    boolean peerByGuid = !line.has(Field.PEER) && line.has(Field.PEER_GUID);
    long count = line.whole(Field.COUNT);
    return new EventRow(
        timeNs,
        node == null ? name : node,
        port(line, Field.PORT),
        line.type.label(),
        severity(line, rule),
        count < 0 ? 1 : count,
        text(line),
        nodeName,
        peerByGuid ? guids.of(line, Field.PEER_GUID) : name(line, Field.PEER),
        port(line, Field.PEER_PORT),
        line.code,
        false);
  }

  @Nullable String name(Line line, Field field) {
    return line.has(field) ? names.of(line, field) : null;
  }

  static String node(String name) {
    return name.startsWith("0") && GUID.matcher(name).matches() ? guid(name) : name;
  }

  /** Short messages tend to come again; long ones hold counts and ids. */
  private String text(Line line) {
    int from = line.has(Field.TEXT) ? line.start(Field.TEXT) : line.message;
    int to = line.has(Field.TEXT) ? line.end(Field.TEXT) : line.to;
    return to - from <= Memo.LONGEST_KEPT
        ? texts.of(line, from, to)
        : Secrets.masked(line, from, to);
  }

  private String severity(Line line, Rule rule) {
    String own = line.has(Field.SEVERITY) ? severities.of(line, Field.SEVERITY).orElse(null) : null;
    String stated = own == null ? rule.severity() : own;
    return stated == null ? Severities.usualFor(line.type) : stated;
  }

  private static @Nullable Integer port(Line line, Field field) {
    long port = line.whole(field);
    return port < 0 || port > Integer.MAX_VALUE ? null : (int) port;
  }

  /**
   * From hexadecimal digits, or from a GID, whose lower half it is. Anything else stays as it is.
   */
  private static String guid(String text) {
    String digits = text.toLowerCase(Locale.ROOT);
    if (digits.contains(":")) {
      String[] groups = digits.substring(digits.indexOf("::") + 1).split(":", -1);
      StringBuilder lower = new StringBuilder();
      for (int i = Math.max(0, groups.length - 4); i < groups.length; i++) {
        lower
            .append("0".repeat(Math.max(0, GID_GROUP_DIGITS - groups[i].length())))
            .append(groups[i]);
      }
      digits = lower.toString();
    }
    digits = digits.startsWith("0x") ? digits.substring(2) : digits;
    for (int i = 0; i < digits.length(); i++) {
      if (i == GUID_DIGITS || !HexFormat.isHexDigit(digits.charAt(i))) {
        return text;
      }
    }
    return "0x" + "0".repeat(GUID_DIGITS - digits.length()) + digits;
  }
}
