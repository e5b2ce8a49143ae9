package weft.diagnose.baseline;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.diagnose.rule.Subject;
import weft.diagnose.rule.Words;
import weft.diagnose.storage.Throttle;
import weft.units.Human;

/** What sets two runs apart other than their speed, and so weakens their comparison. */
final class Caveats {
  private static final String FACTS =
      """
      SELECT (SELECT mode(program ORDER BY program) FROM endpoints WHERE %1$s),
        EXISTS (FROM endpoints WHERE NOT finished AND %1$s),
        (SELECT coalesce(sum(bytes), 0)::DOUBLE FROM profile WHERE NOT nested AND api <> 'region' AND %2$s),
        EXISTS (FROM counters WHERE run = ?)
      """;

  /** The same work moves the same bytes, but for logs and steps that adapt. */
  private static final double MOST_BYTES_APART = 0.1;

  private record Facts(
      @Nullable String program, boolean unfinished, double bytes, boolean counters) {}

  private Caveats() {}

  static List<String> between(Subject before, Subject after) {
    Facts was = facts(before);
    Facts is = facts(after);
    List<String> caveats = new ArrayList<>();
    int ranks = before.job().ranks().size();
    if (was.program != null && is.program != null && !was.program.equals(is.program)) {
      caveats.add("The baseline ran %s, and this run %s.".formatted(was.program, is.program));
    }
    if (ranks != after.job().ranks().size()) {
      caveats.add(
          "The baseline had %s, and this run %s."
              .formatted(Human.count(ranks, "rank"), Human.count(after.job().ranks().size())));
    } else if (Math.abs(is.bytes - was.bytes) > MOST_BYTES_APART * Math.max(is.bytes, was.bytes)) {
      caveats.add(
          "The baseline's calls moved %s, and this run's %s, so their work may differ."
              .formatted(Human.bytes(was.bytes), Human.bytes(is.bytes)));
    }
    if (was.unfinished || is.unfinished) {
      caveats.add((was.unfinished ? "The baseline" : "This run") + " did not finish.");
    }
    long roundingNs = Math.max(before.job().roundingNs(), after.job().roundingNs());
    if (roundingNs > Comparison.NOISE * before.durationNs()) {
      caveats.add(
          "A run time is known only in whole seconds, so up to %s of the difference may be rounding."
              .formatted(Words.duration((double) roundingNs)));
    }
    if (!throttle(before).equals(throttle(after))) {
      caveats.add(
          "The baseline's file I/O was %s, and this run's was %s."
              .formatted(throttle(before), throttle(after)));
    }
    if (before.split().traced() != after.split().traced()) {
      caveats.add(
          "Only one of the runs was traced, so waiting and transfer are not told apart alike.");
    }
    if (was.counters != is.counters) {
      caveats.add("Only one of the runs has counters.");
    }
    return List.copyOf(caveats);
  }

  private static Facts facts(Subject subject) {
    String sql = FACTS.formatted(subject.job().owns("id"), subject.job().ownsTotals());
    return subject.data().list(Facts.class, sql, subject.job().run()).get(0);
  }

  private static String throttle(Subject subject) {
    return Throttle.of(subject)
        .map(throttle -> "throttled to " + Human.bytesPerSecond(throttle.bytesPerSecond()))
        .orElse("not throttled");
  }
}
