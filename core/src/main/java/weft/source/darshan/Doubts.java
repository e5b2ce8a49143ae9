package weft.source.darshan;

import java.util.EnumMap;
import java.util.Map;
import java.util.function.Consumer;
import weft.units.Human;

/** Counts what is wrong with single records, so that a log has one warning of each kind. */
final class Doubts {
  enum Kind {
    IMPOSSIBLE("record", "skipped %s with an impossible rank, count or time"),
    SEGMENT("DXT segment", "skipped %s with an impossible length or time"),
    STREAM(
        "record",
        "skipped %s in which Darshan 3.0 mixed stdio and POSIX calls, as darshan-parser does"),
    NEGATIVE_TIME(
        "negative time",
        "Darshan logged %s, which cannot be right; sums by call include such times, as"
            + " darshan-parser's do");

    private final String noun;
    private final String message;

    Kind(String noun, String message) {
      this.noun = noun;
      this.message = message;
    }
  }

  private final Map<Kind, Long> counts = new EnumMap<>(Kind.class);

  void count(Kind kind) {
    counts.merge(kind, 1L, Long::sum);
  }

  void report(Consumer<String> warnings) {
    counts.forEach(
        (kind, count) -> warnings.accept(kind.message.formatted(Human.count(count, kind.noun))));
  }
}
