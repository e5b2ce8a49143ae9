package weft.diagnose.baseline;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import weft.diagnose.rule.Finding;
import weft.diagnose.time.RankTime;
import weft.diagnose.time.TimeSplit;
import weft.hosts.HostNames;

/**
 * How much longer a host's mean rank took than the same ranks did in the baseline.
 *
 * @param hostsBefore where those ranks ran then
 */
public record HostChange(
    String host,
    List<String> hostsBefore,
    double computeNs,
    double transferNs,
    double ioNs,
    double waitNs) {
  /** Without the waits, which are other hosts' doing. */
  public double extraNs() {
    return computeNs + transferNs + ioNs;
  }

  /** The greatest growth first. With another number of ranks, all of the baseline's stand in. */
  static List<HostChange> between(TimeSplit before, TimeSplit after) {
    if (before.ranks().isEmpty()) {
      return List.of();
    }
    boolean alike = before.ranks().size() == after.ranks().size();
    Map<String, List<RankTime>> is = new TreeMap<>(HostNames.ORDER);
    Map<String, List<RankTime>> was = new HashMap<>();
    for (int at = 0; at < after.ranks().size(); at++) {
      String host = after.ranks().get(at).rank().host();
      if (host != null) {
        is.computeIfAbsent(host, h -> new ArrayList<>()).add(after.ranks().get(at));
        if (alike) {
          was.computeIfAbsent(host, h -> new ArrayList<>()).add(before.ranks().get(at));
        }
      }
    }
    List<RankTime> typical = List.of(mean(before));
    List<HostChange> changes = new ArrayList<>();
    is.forEach(
        (host, now) -> {
          List<RankTime> then = Objects.requireNonNullElse(was.get(host), typical);
          changes.add(
              new HostChange(
                  host,
                  alike ? Finding.hosts(then.stream().map(RankTime::rank).toList()) : List.of(),
                  growth(then, now, RankTime::computeNs),
                  growth(then, now, RankTime::transferNs),
                  growth(then, now, RankTime::ioNs),
                  growth(then, now, RankTime::waitNs)));
        });
    changes.sort(Comparator.comparingDouble(change -> -change.extraNs()));
    return List.copyOf(changes);
  }

  private static RankTime mean(TimeSplit split) {
    return new RankTime(
        split.ranks().get(0).rank(),
        split.meanNs(RankTime::computeNs),
        split.meanNs(RankTime::lateSenderNs),
        split.meanNs(RankTime::lateReceiverNs),
        split.meanNs(RankTime::collectiveNs),
        split.meanNs(RankTime::transferNs),
        split.meanNs(RankTime::ioNs),
        split.meanNs(RankTime::startupNs));
  }

  private static double growth(
      List<RankTime> before, List<RankTime> after, ToDoubleFunction<RankTime> part) {
    return after.stream().mapToDouble(part).average().orElse(0)
        - before.stream().mapToDouble(part).average().orElse(0);
  }
}
