package weft.source.log;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Parses the plain part of regular expressions: characters and classes with their repeats, groups
 * that come at most once, choices, the two anchors and looking ahead. Java has checked the
 * expression, and its groups have no names.
 */
final class Syntax {
  static final int BYTES = 256;
  static final int UNBOUNDED = Integer.MAX_VALUE;

  private static final Pattern REPEAT = Pattern.compile("(?:[*+?]|\\{(\\d+)(,(\\d*))?})([?+]?)");
  private static final Pattern CHARACTER =
      Pattern.compile("\\[\\^?]?(?:\\\\[^Q]|[^]\\[\\\\])*+]|\\\\[dDwWsSt\\W]|[^\\\\\\[{*+?]");
  private static final String EVERY_BYTE =
      new String(IntStream.range(0, BYTES).toArray(), 0, BYTES);
  private static final Map<String, BitSet> CLASSES = new ConcurrentHashMap<>();
  private static final int LONGEST = 2000;

  sealed interface Node {}

  /** From {@code min} to {@code max} bytes of a set. */
  record Run(BitSet bytes, int min, int max, Greed greed) implements Node {}

  record Sequence(List<Node> parts) implements Node {}

  record Choice(List<Node> branches) implements Node {}

  record Group(int number, Node body) implements Node {}

  record Ahead(Node body) implements Node {}

  enum Anchor implements Node {
    START,
    END
  }

  enum Greed {
    GREEDY,
    LAZY,
    POSSESSIVE
  }

  private static final class NotPlain extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private static final Node NOTHING = new Sequence(List.of());

  private final String source;
  private int at;
  private int groups;

  private Syntax(String source) {
    this.source = source;
  }

  /** Empty if the expression has anything else. */
  static Optional<Node> parse(String source) {
    try {
      return source.length() > LONGEST
          ? Optional.empty()
          : Optional.of(new Syntax(source).choice());
    } catch (NotPlain e) {
      return Optional.empty();
    }
  }

  private Node choice() {
    List<Node> branches = new ArrayList<>();
    do {
      List<Node> parts = new ArrayList<>();
      while (at < source.length() && "|)".indexOf(source.charAt(at)) < 0) {
        int start = at;
        parts.add(repeated(atom(), start));
      }
      branches.add(new Sequence(parts));
    } while (take("|"));
    return branches.size() == 1 ? branches.get(0) : new Choice(branches);
  }

  private Node atom() {
    if (take("^")) {
      return Anchor.START;
    } else if (take("$")) {
      return Anchor.END;
    } else if (take("(?:")) {
      return closed(choice());
    } else if (take("(?=")) {
      int before = groups;
      Node body = choice();
      require(groups == before);
      return closed(new Ahead(body));
    } else if (take("(")) {
      int number = ++groups;
      return closed(new Group(number, choice()));
    }
    Matcher character = CHARACTER.matcher(source).region(at, source.length());
    require(character.lookingAt());
    at = character.end();
    return new Run(bytesOf(character.group()), 1, 1, Greed.POSSESSIVE);
  }

  /** Java says what a class holds. */
  private static BitSet bytesOf(String character) {
    BitSet bytes = new BitSet();
    if (character.length() == 1 && !character.equals(".")) {
      bytes.set(character.charAt(0));
      return bytes;
    }
    return CLASSES.computeIfAbsent(
        character,
        text -> {
          Matcher member = Pattern.compile(text, Pattern.DOTALL).matcher(EVERY_BYTE);
          member.results().forEach(found -> bytes.set(found.start()));
          return bytes;
        });
  }

  private Node repeated(Node atom, int start) {
    if (at == source.length() || "*+?{".indexOf(source.charAt(at)) < 0) {
      return atom;
    }
    Matcher repeat = REPEAT.matcher(source).region(at, source.length());
    require(repeat.lookingAt());
    char sign = source.charAt(at);
    at = repeat.end();
    int min = sign == '{' ? Integer.parseInt(repeat.group(1)) : sign == '+' ? 1 : 0;
    int max = sign == '?' ? 1 : UNBOUNDED;
    if (sign == '{' && !"".equals(repeat.group(3))) {
      max = repeat.group(2) == null ? min : Integer.parseInt(repeat.group(3));
    }
    String manner = repeat.group(4);
    Greed greed =
        manner.isEmpty() ? Greed.GREEDY : manner.equals("?") ? Greed.LAZY : Greed.POSSESSIVE;
    if (atom instanceof Run run && source.charAt(start) != '(') {
      return new Run(run.bytes(), min, max, greed);
    }
    require(min == 0 && max == 1 && greed != Greed.POSSESSIVE);
    return new Choice(greed == Greed.GREEDY ? List.of(atom, NOTHING) : List.of(NOTHING, atom));
  }

  private Node closed(Node node) {
    require(take(")"));
    return node;
  }

  private boolean take(String text) {
    boolean there = source.startsWith(text, at);
    at += there ? text.length() : 0;
    return there;
  }

  private static void require(boolean plain) {
    if (!plain) {
      throw new NotPlain();
    }
  }
}
