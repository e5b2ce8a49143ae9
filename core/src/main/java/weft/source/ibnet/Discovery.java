package weft.source.ibnet;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weft.fabric.Speed;

/** Reads the lines of ibnetdiscover: a block for each node, or with -p a line for each port. */
final class Discovery {
  private static final String GUID = "(\\p{XDigit}{1,16})";
  private static final String PORT = "\\[(\\d{1,3})\\](?:\\[ext \\d+\\])?(?:\\(" + GUID + "\\))?";
  private static final String END = "(CA|SW|RT)\\s+(\\d{1,5})\\s+(\\d{1,3})\\s+0x" + GUID;

  static final Pattern NODE = pattern("(Switch|Ca|Rt)\\s+\\d+\\s+\"[SHR]-" + GUID + "\"(.*)");
  static final Pattern PORT_LINE = pattern(END + "\\s+(\\S+)\\s+(\\S+)\\s*(.*)");

  private static final Pattern LINK =
      pattern(PORT + "\\s*\"([SHR])-" + GUID + "\"" + PORT + "(.*)");
  private static final Pattern PEER =
      pattern("-\\s+" + END + "\\s+\\(\\s*'(.*?)'\\s+-\\s+'(.*)'\\s*\\)");
  private static final Pattern LID = pattern("\\blid (\\d{1,5})\\b");
  private static final Pattern RATE = pattern("\\b(\\d{1,2})x(\\w+)");
  private static final Pattern DATA = pattern("(\\[\\d|(Switch|Ca|Rt|SW)\\s+\\d).*");

  private final Snapshot snapshot;
  private @Nullable Port block;

  /** The text after a block's or a link's {@code #}, around the quoted description. */
  private record Comment(String before, String description, String after) {
    static Comment of(String text) {
      int open = text.indexOf('"');
      int close = text.lastIndexOf('"');
      return open < close
          ? new Comment(
              text.substring(0, open), text.substring(open + 1, close), text.substring(close + 1))
          : new Comment(text, "", text);
    }
  }

  Discovery(Snapshot snapshot) {
    this.snapshot = snapshot;
  }

  /** Returns false for a line of this format that cannot be used. */
  boolean read(String line) {
    Matcher match = LINK.matcher(line);
    if (match.matches()) {
      return block != null && link(block, match);
    }
    if (match.usePattern(NODE).matches()) {
      Comment comment = Comment.of(match.group(3));
      boolean isSwitch = match.group(1).equalsIgnoreCase("Switch");
      block =
          new Port(
              isSwitch, Port.guid(match.group(2)), 0, lid(comment.after), 0, comment.description);
      snapshot.add(block);
      return true;
    }
    if (match.usePattern(PORT_LINE).matches()) {
      return portLine(match);
    }
    boolean damaged = match.usePattern(DATA).matches();
    if (damaged && !line.startsWith("[")) {
      // The links that follow belong to a node that is not known.
      block = null;
    }
    return !damaged;
  }

  private boolean link(Port node, Matcher match) {
    Comment comment = Comment.of(match.group(7));
    Port near =
        new Port(
            node.onSwitch(),
            node.nodeGuid(),
            Port.guid(Objects.requireNonNullElse(match.group(2), "0")),
            node.onSwitch() ? node.lid() : lid(comment.before),
            Integer.parseInt(match.group(1)),
            node.description());
    Port far =
        new Port(
            match.group(3).equalsIgnoreCase("S"),
            Port.guid(match.group(4)),
            Port.guid(Objects.requireNonNullElse(match.group(6), "0")),
            lid(comment.after),
            Integer.parseInt(match.group(5)),
            comment.description);
    Matcher rate = RATE.matcher(comment.after);
    return rate.find()
        ? snapshot.connect(near, far, Integer.parseInt(rate.group(1)), Speed.named(rate.group(2)))
        : snapshot.connect(near, far, 0, null);
  }

  /** A port without a cable has no peer, and any speed. */
  private boolean portLine(Matcher match) {
    String rest = match.group(7);
    if (!rest.startsWith("-")) {
      snapshot.add(end(match, rest.replaceAll("^'|'$", "")));
      return !rest.isEmpty();
    }
    Matcher peer = PEER.matcher(rest);
    if (!peer.matches()) {
      return false;
    }
    String width = match.group(5);
    int lanes =
        width.matches("\\d{1,2}[xX]")
            ? Integer.parseInt(width.substring(0, width.length() - 1))
            : 0;
    return snapshot.connect(
        end(match, peer.group(5)), end(peer, peer.group(6)), lanes, Speed.named(match.group(6)));
  }

  private static Port end(Matcher match, String description) {
    return Port.byPortGuid(
        match.group(1).equalsIgnoreCase("SW"),
        Port.guid(match.group(4)),
        Integer.parseInt(match.group(2)),
        Integer.parseInt(match.group(3)),
        description);
  }

  private static int lid(String text) {
    Matcher lid = LID.matcher(text);
    return lid.find() ? Integer.parseInt(lid.group(1)) : 0;
  }

  static Pattern pattern(String regex) {
    return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
  }
}
