package weft.report;

import java.util.List;
import java.util.Map;
import weft.tally.TimeBreakdown;

/** The time of a rank, or the mean of several, in parts that do not overlap. */
record TimeSplit(double mpiNs, double mpiioNs, double fileIoNs, double systemNs, double restNs) {
  private static final TimeSplit NONE = new TimeSplit(0, 0, 0, 0, 0);

  static TimeSplit of(TimeBreakdown time) {
    Long restNs = time.restNs();
    return new TimeSplit(
        (double) time.mpiNs(),
        (double) time.mpiioNs(),
        (double) time.fileIoNs(),
        (double) time.systemNs(),
        restNs == null ? 0 : restNs.doubleValue());
  }

  /** A process that made no calls has no breakdown. */
  static TimeSplit of(Ranks.Member member, Map<Integer, TimeSplit> byEndpoint) {
    return byEndpoint.getOrDefault(member.id(), NONE);
  }

  static TimeSplit mean(List<Ranks.Member> members, Map<Integer, TimeSplit> byEndpoint) {
    List<TimeSplit> all = members.stream().map(member -> of(member, byEndpoint)).toList();
    return new TimeSplit(
        all.stream().mapToDouble(TimeSplit::mpiNs).average().orElse(0),
        all.stream().mapToDouble(TimeSplit::mpiioNs).average().orElse(0),
        all.stream().mapToDouble(TimeSplit::fileIoNs).average().orElse(0),
        all.stream().mapToDouble(TimeSplit::systemNs).average().orElse(0),
        all.stream().mapToDouble(TimeSplit::restNs).average().orElse(0));
  }

  double totalNs() {
    return mpiNs + mpiioNs + fileIoNs + systemNs + restNs;
  }
}
