package weft.diagnose.time;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import weft.table.TimeRange;

/** Sums the sends that were held up, by the rank and place of their receives. */
final class LateReceives {
  private record Key(int rank, Place place) {}

  private final Job job;
  private final Map<Key, LateReceive> sums = new LinkedHashMap<>();

  LateReceives(Job job) {
    this.job = job;
  }

  void add(int rank, Place place, long bytes, long fromNs, long postedNs, double causedNs) {
    TimeRange range = new TimeRange(fromNs, postedNs);
    Rank receiver = job.ranks().get(rank);
    sums.merge(
        new Key(rank, place),
        new LateReceive(receiver, place, 1, bytes, (double) range.durationNs(), causedNs, range),
        LateReceives::sum);
  }

  /** The longest blocking first. */
  List<LateReceive> list() {
    return sums.values().stream()
        .sorted(Comparator.comparingDouble(LateReceive::blockedNs).reversed())
        .toList();
  }

  private static LateReceive sum(LateReceive a, LateReceive b) {
    return new LateReceive(
        a.receiver(),
        a.place(),
        a.count() + b.count(),
        a.bytes() + b.bytes(),
        a.blockedNs() + b.blockedNs(),
        a.causedNs() + b.causedNs(),
        new TimeRange(
            Math.min(a.range().startNs(), b.range().startNs()),
            Math.max(a.range().endNs(), b.range().endNs())));
  }
}
