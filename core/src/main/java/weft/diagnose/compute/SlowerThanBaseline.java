package weft.diagnose.compute;

import java.util.List;
import java.util.Optional;
import weft.diagnose.rule.Cause;
import weft.diagnose.rule.Confidence;
import weft.diagnose.rule.Finding;
import weft.diagnose.rule.Rule;
import weft.diagnose.rule.Subject;
import weft.diagnose.rule.Words;
import weft.diagnose.time.Rank;

/** Every rank computed longer than in the baseline, so that no peer shows the hosts to be slow. */
public final class SlowerThanBaseline implements Rule {
  /** Turbo clocks and the placement of memory alone move compute by several percent. */
  private static final double LEAST_GROWTH = 0.1;

  @Override
  public List<Finding> examine(Subject subject) {
    Optional<Growth> growth = subject.baseline().flatMap(before -> Growth.of(subject, before));
    if (growth.isEmpty() || subject.found(Cause.CPU_CONTENTION)) {
      return List.of();
    }
    List<Rank> ranks = subject.job().ranks();
    double least = ranks.stream().mapToDouble(one -> growth.get().of(List.of(one))).min().orElse(0);
    double addedNs = growth.get().addedNs(ranks);
    if (least < LEAST_GROWTH || addedNs <= subject.job().roundingNs()) {
      return List.of();
    }
    List<String> hosts = Finding.hosts(ranks);
    return List.of(
        new Finding(
            Cause.SLOW_HOST,
            addedNs,
            Finding.numbers(ranks),
            hosts,
            subject.job().range(),
            Confidence.LOW,
            "Every rank%s computed at least %s longer than in the baseline, and the mean rank %s longer. The data cannot tell slower hosts from more work."
                .formatted(
                    hosts.isEmpty() ? "" : " on " + Words.hostsOrCount(hosts),
                    Words.percent(least),
                    Words.duration(addedNs)),
            "If the program and its input were the same, compare the clock rate, power cap and binding of the two runs, and record once more on the baseline's hosts."));
  }
}
