package weft.source.log;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.source.LogHints;

/** The patterns of one import. The user's are checked at once, and Weft's own read when needed. */
final class Library {
  private final List<PatternSet> own;
  private final Map<BuiltIn, List<PatternSet>> loaded = new EnumMap<>(BuiltIn.class);

  Library(LogHints hints) {
    own = hints.patterns().stream().map(PatternFile::read).toList();
  }

  /** The user's patterns go first, so they can add to a built-in format or overrule it. */
  List<PatternSet> with(@Nullable BuiltIn format) {
    List<PatternSet> sets = new ArrayList<>(own);
    if (format != null) {
      sets.addAll(loaded.computeIfAbsent(format, BuiltIn::load));
    }
    return sets;
  }
}
