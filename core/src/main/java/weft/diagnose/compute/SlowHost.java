package weft.diagnose.compute;

import java.util.List;
import java.util.Set;
import weft.diagnose.rule.Cause;
import weft.diagnose.rule.Confidence;
import weft.diagnose.rule.Finding;
import weft.diagnose.rule.Rule;
import weft.diagnose.rule.Subject;
import weft.diagnose.rule.Words;
import weft.diagnose.time.Rank;

/**
 * The late ranks are exactly those of a host, and late alike. Work is divided without regard to
 * hosts, so that points to the machine. With one rank to a host, only a baseline can tell.
 */
public final class SlowHost implements Rule {
  static final String HOW_TO_TELL =
      " To tell the two apart, run again on other hosts, and give that run as --baseline.";

  /** Hosts fail one by one. If more than one in so many are late, it is the division of work. */
  private static final int HOSTS_PER_SLOW_ONE = 4;

  /** One host slows its ranks by one factor, so their leads differ by less than this. */
  private static final double MOST_LEAD_RATIO = 1.6;

  @Override
  public List<Finding> examine(Subject subject) {
    Workloads work = Workloads.of(subject);
    List<Rank> late = work.heavy();
    List<String> hosts = Finding.hosts(late);
    int allHosts = Finding.hosts(subject.job().ranks()).size();
    if (!fillHosts(subject, late)
        || hosts.size() > Math.max(1, allHosts / HOSTS_PER_SLOW_ONE)
        || !lateAlike(work, late)) {
      return List.of();
    }
    Growth growth = subject.baseline().flatMap(before -> Growth.of(subject, before)).orElse(null);
    if (growth == null ? late.size() < 2 * hosts.size() : !growth.explains(late)) {
      return List.of();
    }
    double lostNs = work.unclaimedNs();
    Origins origins = Origins.of(subject, late);
    String where = Words.hostsOrCount(hosts);
    String pattern =
        growth == null
            ? " These are all the ranks on %s, and no others were late.".formatted(where)
            : " That is %s longer than in the baseline, and only on %s."
                .formatted(Words.percent(growth.of(late)), where);
    return List.of(
        new Finding(
            Cause.SLOW_HOST,
            lostNs,
            Finding.numbers(late),
            hosts,
            origins.range(),
            growth == null ? Confidence.MEDIUM : Confidence.HIGH,
            LoadImbalance.lead(work, late) + pattern + " " + origins.describe(lostNs),
            "Run without %s (srun --exclude), and have its clock rate, temperature and memory checked. If the same ranks are late elsewhere too, they have more work."
                .formatted(where)));
  }

  /** The ranks are all that their hosts have, and the job has other hosts. */
  static boolean fillHosts(Subject subject, List<Rank> ranks) {
    Set<String> hosts = Set.copyOf(Finding.hosts(ranks));
    List<Rank> all = subject.job().ranks();
    long there =
        all.stream().filter(rank -> rank.host() != null && hosts.contains(rank.host())).count();
    return !hosts.isEmpty() && there == ranks.size() && there < all.size();
  }

  private static boolean lateAlike(Workloads work, List<Rank> late) {
    double othersNs = work.meanNs(work.others(late));
    var leadsNs = late.stream().mapToDouble(rank -> work.ns(rank) - othersNs).summaryStatistics();
    return leadsNs.getMin() > 0 && leadsNs.getMax() <= MOST_LEAD_RATIO * leadsNs.getMin();
  }
}
