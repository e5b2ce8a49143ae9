package weft.source.log;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.table.EventType;

/**
 * A format of lines, as one file of patterns gives it.
 *
 * @param prefixes the ways in which a line can begin; none if the rules take whole lines
 * @param types by a line's code
 * @param distinct lines with the same time, place and text count once
 * @param multiline an indented line continues the one above
 * @param doubts about the file, for the user
 */
record PatternSet(
    List<Expression> prefixes,
    List<Rule> rules,
    Map<String, EventType> types,
    @Nullable TimeFormat timeFormat,
    boolean distinct,
    boolean multiline,
    List<String> doubts) {
  /** Of a line that is an event of this set, or ignored by it. */
  Rule ruleOf(Line line) {
    return rules.get(line.rule);
  }

  /** Of a line that fits this set. */
  @Nullable TimeFormat timeFormatOf(Line line) {
    return line.kind == Classifier.Kind.CHATTER ? timeFormat : ruleOf(line).timeFormat();
  }
}
