package weft.source.jobs;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.tomlj.TomlArray;
import org.tomlj.TomlTable;
import weft.WeftException;
import weft.source.InputFile;
import weft.source.TomlFile;

/**
 * Maps the names of jobs to applications. Each line of its TOML file is {@code APP = 'EXPRESSION'},
 * or has a list of expressions. The first that is found in a name counts, in any letter case.
 */
public final class AppRules {
  private static final String WAY_OUT = "write each rule as vasp = '^vasp|relax'";
  private static final String OPTIONAL_TABLE = "apps";
  private static final int QUOTED_CHARS = 60;

  private record Rule(Path file, int line, String app, Pattern names) {
    boolean finds(String name) {
      try {
        return names.matcher(new CountedText(name)).find();
      } catch (CountedText.Exhausted | StackOverflowError endless) {
        throw new WeftException(
            "%s, line %d: '%s' takes too long on the name '%s'; avoid a repetition within another"
                .formatted(file, line, names, StringUtils.abbreviate(name, QUOTED_CHARS)));
      }
    }
  }

  private final List<Rule> rules;

  private AppRules(List<Rule> rules) {
    this.rules = rules;
  }

  /** Without a file, each name is its own application. */
  public static AppRules read(@Nullable Path file) {
    List<Rule> rules = new ArrayList<>();
    if (file != null) {
      addRules(file, parse(file), rules);
      rules.sort(Comparator.comparingInt(Rule::line));
    }
    return new AppRules(rules);
  }

  public String appOf(String name) {
    for (Rule rule : rules) {
      if (rule.finds(name)) {
        return rule.app;
      }
    }
    return name;
  }

  private static TomlTable parse(Path file) {
    try (Reader in = new InputFile(file).openText()) {
      return new TomlFile("file of rules", WAY_OUT).parse(file.toString(), in);
    } catch (IOException e) {
      throw WeftException.cannot("read", file, e);
    }
  }

  private static void addRules(Path file, TomlTable table, List<Rule> rules) {
    for (String app : table.keySet()) {
      Object value = Objects.requireNonNull(table.get(List.of(app)));
      int line = Objects.requireNonNull(table.inputPositionOf(List.of(app))).line();
      if (value instanceof TomlTable inner && app.equalsIgnoreCase(OPTIONAL_TABLE)) {
        addRules(file, inner, rules);
        continue;
      }
      for (Object expression : value instanceof TomlArray list ? list.toList() : List.of(value)) {
        if (!(expression instanceof String text) || text.isEmpty()) {
          throw mistake(file, line, "'" + app + "' is given no regular expression");
        }
        try {
          int anyCase = Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE;
          rules.add(new Rule(file, line, app, Pattern.compile(text, anyCase)));
        } catch (PatternSyntaxException e) {
          throw mistake(
              file, line, "'%s' is no regular expression (%s)".formatted(text, e.getDescription()));
        }
      }
    }
  }

  private static WeftException mistake(Path file, int line, String cause) {
    return new WeftException("%s, line %d: %s; %s".formatted(file, line, cause, WAY_OUT));
  }
}
