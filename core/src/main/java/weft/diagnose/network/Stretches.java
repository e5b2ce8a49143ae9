package weft.diagnose.network;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import weft.diagnose.rule.Subject;
import weft.diagnose.rule.Words;
import weft.table.TimeRange;

/** Parts of a job's time, in order and apart from each other. */
record Stretches(List<TimeRange> ranges) {
  /** Joins those that touch. */
  static Stretches of(List<TimeRange> ranges) {
    List<TimeRange> apart = new ArrayList<>();
    for (TimeRange next :
        ranges.stream().sorted(Comparator.comparingLong(TimeRange::startNs)).toList()) {
      int last = apart.size() - 1;
      if (last >= 0 && next.startNs() <= apart.get(last).endNs()) {
        long endNs = Math.max(next.endNs(), apart.get(last).endNs());
        apart.set(last, new TimeRange(apart.get(last).startNs(), endNs));
      } else {
        apart.add(next);
      }
    }
    return new Stretches(List.copyOf(apart));
  }

  static Stretches of(TimeRange range) {
    return new Stretches(List.of(range));
  }

  long durationNs() {
    return ranges.stream().mapToLong(TimeRange::durationNs).sum();
  }

  /** From the first to the last. There must be one. */
  TimeRange hull() {
    return new TimeRange(ranges.get(0).startNs(), ranges.get(ranges.size() - 1).endNs());
  }

  /** Opens a sentence, with times that count as those of a finding do. */
  String when(Subject subject) {
    String span =
        "from %s to %s"
            .formatted(
                Words.time((double) subject.sinceStartNs(hull().startNs())),
                Words.time((double) subject.sinceStartNs(hull().endNs())));
    return ranges.size() == 1 ? Words.capital(span) : "In " + ranges.size() + " stretches " + span;
  }

  boolean contains(long timeNs) {
    return ranges.stream().anyMatch(range -> range.startNs() <= timeNs && timeNs <= range.endNs());
  }

  Stretches widened(long marginNs) {
    return of(
        ranges.stream()
            .map(range -> new TimeRange(range.startNs() - marginNs, range.endNs() + marginNs))
            .toList());
  }

  /** Joins those that lie at most twice the margin apart. */
  Stretches bridged(long marginNs) {
    return widened(marginNs).widened(-marginNs);
  }

  /** What these leave of {@code whole}. */
  Stretches restOf(TimeRange whole) {
    List<TimeRange> rest = new ArrayList<>();
    long fromNs = whole.startNs();
    for (TimeRange range : ranges) {
      rest.add(new TimeRange(fromNs, Math.min(range.startNs(), whole.endNs())));
      fromNs = Math.max(fromNs, range.endNs());
    }
    rest.add(new TimeRange(fromNs, whole.endNs()));
    return new Stretches(rest.stream().filter(range -> range.durationNs() > 0).toList());
  }
}
