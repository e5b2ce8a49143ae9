package weft.source.log;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weft.table.EventType;

/** Finds the first pattern that a line matches. For one thread. */
final class Classifier {
  /** What a line turned out to be. */
  enum Kind {
    EVENT,
    /** A pattern says that it is of no interest. */
    IGNORED,
    /** It begins as the format's lines do, but no pattern matches the rest. */
    CHATTER,
    UNFIT
  }

  /** A rule, its place in its set, and this thread's copy of its expression. */
  private record Candidate(Rule rule, int place, Expression expression) {}

  private final List<PatternSet> sets;

  /** By set, and by the first byte of a line or its message: those that are worth a try. */
  private final Expression[][][] prefixes;

  private final Candidate[][][] rules;
  private final Memo<String> codes = new Memo<>(word -> word);
  private final Memo<EventType> typeWords =
      new Memo<>(word -> EventType.named(word).orElse(EventType.OTHER));
  private int set;

  Classifier(List<PatternSet> sets) {
    this.sets = sets;
    prefixes = new Expression[sets.size()][Step.END_OF_LINE + 1][];
    rules = new Candidate[sets.size()][Step.END_OF_LINE + 1][];
    for (int i = 0; i < sets.size(); i++) {
      List<Expression> own = sets.get(i).prefixes().stream().map(Expression::new).toList();
      List<Candidate> all = new ArrayList<>();
      for (Rule rule : sets.get(i).rules()) {
        all.add(new Candidate(rule, all.size(), new Expression(rule.expression())));
      }
      for (int value = 0; value <= Step.END_OF_LINE; value++) {
        int first = value;
        prefixes[i][value] =
            own.stream().filter(p -> p.mayBeginWith(first)).toArray(Expression[]::new);
        rules[i][value] =
            all.stream().filter(c -> c.expression().mayBeginWith(first)).toArray(Candidate[]::new);
      }
    }
  }

  /** Also sets the line's kind, pattern and fields: for chatter, those of its prefix. */
  Kind classify(Line line) {
    Kind kind = kindOf(line);
    line.kind = kind;
    line.set = set;
    return kind;
  }

  private Kind kindOf(Line line) {
    int fitting = -1;
    int last = -1;
    for (set = 0; set < rules.length && line.to - line.from <= LogLines.LONGEST; set++) {
      if (!begins(line)) {
        continue;
      }
      last = set;
      fitting = fitting < 0 && !set().prefixes().isEmpty() ? set : fitting;
      Rule rule = matchingRule(line);
      if (rule != null) {
        return rule.ignored() ? Kind.IGNORED : Kind.EVENT;
      }
    }
    if (fitting < 0) {
      line.found = 0;
      line.message = line.from;
      return Kind.UNFIT;
    }
    set = fitting;
    if (last != fitting) {
      begins(line);
    }
    return Kind.CHATTER;
  }

  /**
   * Whether a prefix of the first set gives the line's uptime and host, and no pattern adds to
   * that. Quicker than {@link #classify}, and sets the same two fields.
   */
  boolean hasOnlyUptime(Line line) {
    set = 0;
    if (line.to - line.from > LogLines.LONGEST || !begins(line)) {
      return false;
    }
    for (Candidate candidate : candidates(line)) {
      Expression expression = candidate.expression();
      if (expression.givesTimeOrNode() && expression.fill(line, line.message)) {
        return false;
      }
    }
    return line.has(Field.UPTIME) && !line.isDated();
  }

  private Candidate[] candidates(Line line) {
    return rules[set][line.message < line.to ? line.bytes[line.message] & 0xff : Step.END_OF_LINE];
  }

  /** Leaves the line as it was if it does not. */
  private boolean begins(Line line) {
    int before = line.found;
    int from = line.from;
    line.found = 0;
    if (set().prefixes().isEmpty()) {
      line.message = from;
      return true;
    }
    while (line.bytes[from] == ' ' || line.bytes[from] == '\t') {
      from++;
    }
    for (Expression prefix : prefixes[set][line.bytes[from] & 0xff]) {
      if (prefix.fill(line, from)) {
        line.message = prefix.end();
        return true;
      }
    }
    line.found = before;
    return false;
  }

  private @Nullable Rule matchingRule(Line line) {
    int ofPrefix = line.found;
    for (Candidate candidate : candidates(line)) {
      if (candidate.expression().fill(line, line.message)) {
        Rule rule = candidate.rule();
        if (rule.ignored() || findType(line, rule)) {
          line.rule = candidate.place();
          return rule;
        }
        if (ofPrefix != 0) {
          begins(line);
        }
        line.found = ofPrefix;
      }
    }
    return null;
  }

  private boolean findType(Line line, Rule rule) {
    String code = line.has(Field.CODE) ? codes.of(line, Field.CODE) : rule.name();
    EventType found = code == null ? null : set().types().get(code);
    if (found == null && line.has(Field.TYPE)) {
      String word = codes.of(line, Field.TYPE);
      found = set().types().get(word);
      if (found == null && rule.type() == null) {
        found = typeWords.of(line, Field.TYPE);
      }
      code = Objects.requireNonNullElse(code, word);
    }
    found = found == null ? rule.type() : found;
    if (found != null) {
      line.type = found;
      line.code = code;
    }
    return found != null;
  }

  private PatternSet set() {
    return sets.get(set);
  }
}
