package weft.report;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weft.diagnose.Diagnosis;
import weft.diagnose.baseline.Comparison;
import weft.diagnose.rule.Subject;
import weft.diagnose.time.Delay;
import weft.diagnose.time.RankTime;
import weft.hosts.HostList;
import weft.hosts.RankSet;
import weft.units.Human;

/**
 * One job's diagnosis, as {@code diagnosis.js} reads it.
 *
 * @param name null if it is the only job
 * @param traced waits were measured call by call, not estimated from totals
 */
record JobDiagnosis(
    @Nullable String name,
    List<Cause> causes,
    List<String> notes,
    boolean traced,
    String noun,
    String plural,
    int groupSize,
    List<Bar> bars,
    List<Origin> origins,
    @Nullable BaselineTables baseline) {
  private static final int MAX_CAUSES = 20;
  private static final int MAX_BARS = 256;
  private static final int MAX_ORIGINS = 50;
  private static final int MAX_RANGES = 6;
  private static final int MAX_HOST_LIST = 80;

  /**
   * A finding. Its times count from the start of the page's axis.
   *
   * @param evidence in pieces, as is the advice, so that neither is shortened
   */
  record Cause(
      String cause,
      double lostNs,
      double share,
      @Nullable String ranks,
      @Nullable String hosts,
      long fromNs,
      long toNs,
      String confidence,
      List<String> evidence,
      List<String> advice) {}

  record Split(double computeNs, double waitNs, double transferNs, double ioNs, double startupNs) {}

  /**
   * A group of ranks.
   *
   * @param least the member that waited least, which a mean would hide
   */
  record Bar(String tick, String label, Split mean, String least, double leastNs) {}

  /** Where waits began, and how long the mean rank spent in them. */
  record Origin(
      int rank,
      @Nullable String host,
      String activity,
      String call,
      @Nullable String site,
      double waitNs,
      double share) {}

  static JobDiagnosis of(
      @Nullable String name,
      Diagnosis diagnosis,
      @Nullable Comparison comparison,
      Ranks all,
      TimeBins bins) {
    Subject subject = diagnosis.subject();
    Map<Integer, RankTime> times =
        subject.split().ranks().stream()
            .collect(Collectors.toMap(time -> time.rank().endpoint(), time -> time));
    Ranks ranks = all.only(times.keySet());
    int groupSize = ranks.groupSize(MAX_BARS);
    return new JobDiagnosis(
        name,
        diagnosis.findings().stream().limit(MAX_CAUSES).map(f -> cause(f, subject, bins)).toList(),
        subject.notes(),
        subject.split().traced(),
        ranks.noun(),
        ranks.plural(),
        groupSize,
        ranks.groups(groupSize).stream().map(group -> bar(group, ranks, times)).toList(),
        diagnosis.origins(MAX_ORIGINS).stream().map(delay -> origin(delay, subject)).toList(),
        comparison == null ? null : BaselineTables.of(comparison));
  }

  private static Cause cause(weft.diagnose.rule.Finding found, Subject subject, TimeBins bins) {
    return new Cause(
        found.cause().label(),
        found.lostNs(),
        subject.share(found.lostNs()),
        found.ranks().isEmpty() ? null : RankSet.of(found.ranks()).describe(MAX_RANGES),
        found.hosts().isEmpty() ? null : hosts(found.hosts()),
        Math.max(0, found.range().startNs() - bins.startNs()),
        Math.max(1, found.range().endNs() - bins.startNs()),
        found.confidence().label(),
        PageJson.pieces(found.evidence()),
        PageJson.pieces(found.advice()));
  }

  /** A scattered job's list would fill several lines. */
  private static String hosts(Collection<String> hosts) {
    String list = HostList.compress(hosts);
    return hosts.size() == 1 || list.length() <= MAX_HOST_LIST
        ? list
        : Human.count(hosts.size(), "host");
  }

  private static Bar bar(Ranks.Group group, Ranks ranks, Map<Integer, RankTime> byEndpoint) {
    List<RankTime> times = group.members().stream().map(one -> time(one, byEndpoint)).toList();
    Ranks.Member least =
        group.members().stream()
            .min(Comparator.comparingDouble(member -> time(member, byEndpoint).waitNs()))
            .orElseThrow();
    Split mean =
        new Split(
            mean(times, RankTime::computeNs),
            mean(times, RankTime::waitNs),
            mean(times, RankTime::transferNs),
            mean(times, RankTime::ioNs),
            mean(times, RankTime::startupNs));
    return new Bar(
        group.tick(), group.label(), mean, ranks.name(least), time(least, byEndpoint).waitNs());
  }

  private static Origin origin(Delay delay, Subject subject) {
    double waitNs = delay.causedNs() / subject.job().ranks().size();
    return new Origin(
        delay.rank().rank(),
        delay.rank().host(),
        delay.activity().label(),
        delay.place().name(),
        delay.place().site(),
        waitNs,
        subject.share(waitNs));
  }

  private static RankTime time(Ranks.Member member, Map<Integer, RankTime> byEndpoint) {
    return Objects.requireNonNull(byEndpoint.get(member.id()));
  }

  private static double mean(List<RankTime> times, ToDoubleFunction<RankTime> part) {
    return times.stream().mapToDouble(part).average().orElse(0);
  }
}
