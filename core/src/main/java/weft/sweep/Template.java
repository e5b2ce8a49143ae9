package weft.sweep;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A command with placeholders. A shell's <code>${NAME}</code> is none. */
record Template(List<String> words) {
  private static final Pattern BRACES =
      Pattern.compile("\\{(\\{" + Grid.NAME + "\\})\\}|(?<!\\$)\\{(" + Grid.NAME + ")\\}");
  private static final int ESCAPED = 1;
  private static final int NAME = 2;

  /** These make a whole awk action, and are left as they are. */
  private static final Set<String> AWK_STATEMENTS =
      Set.of("print", "next", "nextfile", "exit", "getline", "break", "continue", "return");

  /** Fails unless the placeholders are exactly the parameters. */
  void check(Set<String> parameters) {
    List<String> used =
        words.stream()
            .flatMap(word -> BRACES.matcher(word).results())
            .map(braces -> braces.group(NAME))
            .filter(Objects::nonNull)
            .toList();
    for (String name : used) {
      if (!parameters.contains(name) && !AWK_STATEMENTS.contains(name)) {
        throw new IllegalArgumentException(
            "the command has {%1$s}, but there is no --param %1$s; to keep the braces, write {{%1$s}}"
                .formatted(name));
      }
    }
    for (String name : parameters) {
      if (!used.contains(name)) {
        boolean asVariable = words.stream().anyMatch(word -> word.contains("${" + name + "}"));
        throw new IllegalArgumentException(
            "the command has no {%1$s}, so --param %1$s would change nothing".formatted(name)
                + (asVariable
                    ? "; ${%s} is a shell's variable, so drop the $".formatted(name)
                    : ""));
      }
    }
  }

  List<String> at(Point point) {
    return words.stream()
        .map(word -> BRACES.matcher(word).replaceAll(b -> Matcher.quoteReplacement(text(b, point))))
        .toList();
  }

  private static String text(MatchResult braces, Point point) {
    return braces.group(ESCAPED) != null
        ? braces.group(ESCAPED)
        : point.values().getOrDefault(braces.group(NAME), braces.group());
  }
}
