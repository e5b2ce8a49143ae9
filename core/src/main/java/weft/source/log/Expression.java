package weft.source.log;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weft.WeftException;

/** A regular expression whose named groups fill a line's fields. For one thread. */
final class Expression {
  /** What hides a parenthesis (a quotation, an escape, a class), or opens a group. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "\\\\Q.*?\\\\E|\\\\k<(?<k>\\w+)>|\\(\\?P=(?<p>\\w+)\\)|\\\\."
              + "|\\[\\^?]?(?:\\\\.|[^]\\\\])*+]|\\(\\?P?<(?<name>\\w+)>|(?<plain>\\((?!\\?))",
          Pattern.DOTALL);

  private final String place;
  private final List<String> names;
  private final Supplier<Search> searches;
  private final Search search;
  private final int[] groups;
  private final int[] fields;
  private final boolean timeOrNode;

  /**
   * @param place the file and line that it stands in
   * @throws IllegalArgumentException if it is no expression
   */
  Expression(String source, String place) {
    this.place = place;
    names = new ArrayList<>();
    String bytewise =
        new String(source.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
    String numbered = TOKEN.matcher(bytewise).replaceAll(token -> numbered((Matcher) token));
    try {
      Pattern pattern = Pattern.compile(numbered, Pattern.DOTALL | Pattern.UNIX_LINES);
      Optional<Step> plain = Syntax.parse(numbered).map(Step::of);
      searches =
          () ->
              plain.isPresent()
                  ? new PlainSearch(plain.get(), names.size())
                  : new LibrarySearch(pattern);
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException("not a regular expression: " + e.getDescription(), e);
    }
    search = searches.get();
    groups =
        IntStream.rangeClosed(1, names.size())
            .filter(group -> fieldOf(group).isPresent())
            .toArray();
    fields = Arrays.stream(groups).map(g -> fieldOf(g).orElseThrow().index()).toArray();
    timeOrNode = Stream.of(Field.TIME, Field.DATE, Field.UPTIME, Field.NODE).anyMatch(this::gives);
  }

  /** The same expression, for another thread. */
  Expression(Expression original) {
    place = original.place;
    names = original.names;
    searches = original.searches;
    search = searches.get();
    groups = original.groups;
    fields = original.fields;
    timeOrNode = original.timeOrNode;
  }

  /** Java allows no underscore in a name and no name twice, so groups go by number. */
  private String numbered(Matcher token) {
    String name = token.group("name");
    if (name != null || token.group("plain") != null) {
      names.add(name == null ? "" : name);
      return "(";
    }
    String reference = token.group("k") != null ? token.group("k") : token.group("p");
    return Matcher.quoteReplacement(
        names.contains(reference) ? "(?:\\" + (names.indexOf(reference) + 1) + ")" : token.group());
  }

  /** A field's own name goes before its others: beside {@code node}, {@code host} is no field. */
  private Optional<Field> fieldOf(int group) {
    String name = names.get(group - 1);
    return Field.named(name)
        .filter(
            field ->
                field.name().equalsIgnoreCase(name)
                    || names.stream().noneMatch(field.name()::equalsIgnoreCase));
  }

  boolean gives(Field field) {
    return Arrays.stream(fields).anyMatch(given -> given == field.index());
  }

  boolean givesTimeOrNode() {
    return timeOrNode;
  }

  List<String> unknownGroups() {
    return names.stream().filter(name -> !name.isEmpty() && Field.named(name).isEmpty()).toList();
  }

  /** Searches from a place in the line, and on a match sets the fields that are not empty. */
  boolean fill(Line line, int from) {
    try {
      if (!search.find(line.bytes, from, line.to)) {
        return false;
      }
    } catch (Effort.Exhausted e) {
      throw new WeftException(
          ("%s: this expression backtracks without end on line %d of the log; begin it with ^,"
                  + " and avoid repeats within repeats, as in (a+)+, and several .* in a row")
              .formatted(place, line.number),
          e);
    }
    for (int i = 0; i < groups.length; i++) {
      int start = search.start(groups[i]);
      if (start >= 0 && search.end(groups[i]) > start) {
        line.set(fields[i], start, search.end(groups[i]));
      }
    }
    return true;
  }

  boolean mayBeginWith(int value) {
    return search.mayBeginWith(value);
  }

  /** Of the last match. */
  int end() {
    return search.end(0);
  }
}
