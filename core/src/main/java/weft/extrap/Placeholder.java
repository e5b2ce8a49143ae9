package weft.extrap;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/**
 * A {@code {name:options}} in a template. All faults are an {@link IllegalArgumentException} with a
 * message for the user.
 */
record Placeholder(String name, String options) {
  private static final Pattern OPTION = Pattern.compile("[\\s;]*(sep|format)\\s*:\\s*'");

  /** Turns a template into a function, given one for each of its placeholders. */
  static <T> Function<T, String> compile(
      String template, Function<Placeholder, Function<T, String>> meaning) {
    List<Function<T, String>> parts = new ArrayList<>();
    int at = 0;
    while (at < template.length()) {
      String literal = template.substring(at, at + 1);
      boolean brace = literal.equals("{") || literal.equals("}");
      if (!brace || template.startsWith(literal, at + 1)) {
        parts.add(subject -> literal);
        at += brace ? 2 : 1;
      } else {
        int end = closingBrace(template, at);
        parts.add(meaning.apply(parse(template.substring(at + 1, end))));
        at = end + 1;
      }
    }
    return subject -> parts.stream().map(part -> part.apply(subject)).collect(Collectors.joining());
  }

  private static Placeholder parse(String text) {
    return new Placeholder(
        StringUtils.substringBefore(text, ':').strip(),
        StringUtils.substringAfter(text, ':').replace("\\n", "\n").replace("\\t", "\t"));
  }

  /** Doubled braces are text. Of an odd run of closing ones, the first closes. */
  private static int closingBrace(String text, int opening) {
    int depth = 0;
    int at = opening;
    while (at < text.length() && text.charAt(opening) == '{') {
      char brace = text.charAt(at);
      int run = 1;
      while (at + run < text.length() && text.charAt(at + run) == brace) {
        run++;
      }
      depth += run % 2 == 0 ? 0 : brace == '{' ? 1 : brace == '}' ? -1 : 0;
      if (depth == 0) {
        return at;
      }
      at += run;
    }
    throw new IllegalArgumentException("a brace has no partner; write {{ or }} for a plain one");
  }

  /** The quoted value of {@code sep} or {@code format}, which may hold placeholders of its own. */
  String option(String key, String absent) {
    String value = absent;
    int at = 0;
    for (Matcher next = OPTION.matcher(options); next.region(at, options.length()).lookingAt(); ) {
      StringBuilder quoted = new StringBuilder();
      at = readQuoted(next.end(), quoted);
      if (next.group(1).equals(key)) {
        value = quoted.toString();
      }
    }
    if (!StringUtils.containsOnly(options.substring(at), "; \t\n")) {
      throw new IllegalArgumentException("write {" + name + ": sep:'TEXT'; format:'TEMPLATE'}");
    }
    return value;
  }

  /** Returns the position after the closing quote. */
  private int readQuoted(int start, StringBuilder quoted) {
    int at = start;
    while (at < options.length() && options.charAt(at) != '\'') {
      int from = options.startsWith("\\'", at) ? at + 1 : at;
      at = from + 1;
      if (options.charAt(from) == '{') {
        at = options.startsWith("{{", from) ? from + 2 : closingBrace(options, from) + 1;
      }
      quoted.append(options, from, at);
    }
    if (at == options.length()) {
      throw new IllegalArgumentException("a quote in {" + name + "} is not closed");
    }
    return at + 1;
  }

  FormatSpec spec() {
    return new FormatSpec(options);
  }

  IllegalArgumentException unknown(String known) {
    String text = options.isEmpty() ? name : name + ":" + options;
    return new IllegalArgumentException("no placeholder {" + text + "} here; use " + known);
  }
}
