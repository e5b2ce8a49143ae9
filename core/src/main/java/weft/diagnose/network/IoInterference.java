package weft.diagnose.network;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import weft.diagnose.rule.Cause;
import weft.diagnose.rule.Confidence;
import weft.diagnose.rule.Finding;
import weft.diagnose.rule.Rule;
import weft.diagnose.rule.Subject;
import weft.diagnose.rule.Words;
import weft.diagnose.time.Transfer;
import weft.table.Direction;
import weft.table.TimeRange;
import weft.units.Human;

/** Transfers were slow while, and only while, some host moved file data over the network. */
public final class IoInterference implements Rule {
  /** A host whose I/O is as brisk at other times is not what changed. */
  private static final double LEAST_RISE = 2;

  /** Regular output may fall into a slow stretch by chance, but most of it does not. */
  private static final double LEAST_OWN_SHARE = 0.7;

  /** A slowdown this long leaves too little other time to compare the I/O with. */
  private static final double THROUGHOUT = 0.7;

  /** The I/O has to go on for this much of the slow time. Counters move only as requests end. */
  private static final double LEAST_COVER = 0.5;

  /** Traffic far below that of one of the job's hosts does not get in the job's way. */
  private static final double LEAST_SHARE_OF_JOB = 0.25;

  /** Nor does a trickle fill any link. */
  private static final double LEAST_BYTES_PER_SECOND = 2e6;

  /** A queue drains once its writers stay clearly below what the link gives them. */
  private static final double HEADROOM = 0.85;

  /** A job that needs the whole link cannot be given it without stopping the I/O. */
  private static final double DEEPEST_CUT = 0.35;

  /** {@code seen}: the host's adapters or its file system's client confirm the rate. */
  private record Source(StorageTraffic traffic, double bytesPerSecond, boolean seen) {}

  @Override
  public List<Finding> examine(Subject subject) {
    Slowdown slowdown = Slowdown.of(subject).orElse(null);
    if (slowdown == null || NetworkCongestion.isExplained(subject, slowdown)) {
      return List.of();
    }
    String signs = CongestionSigns.during(subject, slowdown);
    if (signs.isEmpty() && Transfers.onOneHost(subject)) {
      return List.of();
    }
    Map<String, Double> jobRates = jobRates(subject, slowdown.during());
    double jobRate = jobRates.values().stream().mapToDouble(rate -> rate).average().orElse(0);
    List<Source> sources = sources(subject, slowdown, jobRates);
    double rate = sources.stream().mapToDouble(Source::bytesPerSecond).sum();
    if (rate < Math.max(LEAST_BYTES_PER_SECOND, LEAST_SHARE_OF_JOB * jobRate)
        || cover(subject, sources.stream().map(Source::traffic), slowdown.during()) < LEAST_COVER) {
      return List.of();
    }
    Finding finding = finding(subject, slowdown, sources, signs, jobRate);
    boolean starved = subject.found(Cause.CPU_CONTENTION);
    if (starved && subject.share(finding.lostNs()) < Subject.LEAST_SHARE) {
      subject.cannotJudge(
          ("While transfers were slow, %s also moved file data at %s. That may be the cause as well"
                  + " as the shortage of CPUs. To tell, record again with a free core for each rank.")
              .formatted(Words.hosts(finding.hosts()), Human.bytesPerSecond(rate)));
    }
    return List.of(finding);
  }

  /** Those that moved data one way, the fastest first. */
  private static List<Source> sources(
      Subject subject, Slowdown slowdown, Map<String, Double> jobRates) {
    Readings readings = Readings.of(subject);
    Map<Direction, Map<String, List<Reading>>> wires =
        Map.of(
            Direction.WRITE, readings.byHost(Readings.SENT),
            Direction.READ, readings.byHost(Readings.RECEIVED));
    List<Source> sources = new ArrayList<>();
    for (StorageTraffic traffic : StorageTraffic.read(subject)) {
      if (coincides(subject, traffic, slowdown.during())) {
        List<Reading> wire =
            wires
                .getOrDefault(traffic.direction(), Map.of())
                .getOrDefault(traffic.host(), List.of());
        sources.add(
            source(traffic, slowdown.during(), wire, jobRates.getOrDefault(traffic.host(), 0.0)));
      }
    }
    sources.sort(Comparator.comparingDouble(Source::bytesPerSecond).reversed());
    return sources.stream()
        .filter(one -> one.traffic.direction() == sources.get(0).traffic.direction())
        .filter(one -> one.bytesPerSecond > sources.get(0).bytesPerSecond / 10)
        .toList();
  }

  /** Data that a local disk or the page cache took never was on the wire. */
  private static Source source(
      StorageTraffic traffic, Stretches during, List<Reading> wire, double jobRate) {
    double seconds = during.durationNs() / 1e9;
    double rate = traffic.bytes().total(during) / seconds;
    if (wire.isEmpty() || traffic.program() == null) {
      return new Source(traffic, rate, traffic.program() == null);
    }
    double wireRate = wire.stream().mapToDouble(one -> one.curve().total(during)).sum() / seconds;
    return new Source(traffic, Math.min(rate, Math.max(0, wireRate - jobRate)), true);
  }

  private static boolean coincides(Subject subject, StorageTraffic traffic, Stretches during) {
    if (rises(subject, traffic, during)) {
      return true;
    }
    // The job's own output has to last about as long as the slowdown to be its cause.
    return during.durationNs() > THROUGHOUT * subject.job().range().durationNs()
        && (!traffic.own() || cover(subject, Stream.of(traffic), during) > THROUGHOUT);
  }

  private static boolean rises(Subject subject, StorageTraffic traffic, Stretches during) {
    TimeRange job = subject.job().range();
    // A queue fills after the writes begin, and is found only when a transfer meets it.
    Stretches near = during.widened(job.durationNs() / 32);
    Stretches rest = near.restOf(job);
    double then = traffic.bytes().total(near);
    double otherwise = traffic.bytes().total(rest);
    return !rest.ranges().isEmpty()
        && then / near.durationNs() > LEAST_RISE * otherwise / rest.durationNs()
        && (!traffic.own() || then >= LEAST_OWN_SHARE * (then + otherwise));
  }

  /** The share of the slow time in which one of them was at work. */
  private static double cover(Subject subject, Stream<StorageTraffic> traffic, Stretches during) {
    TimeRange job = subject.job().range();
    Curve busy = new Curve(job);
    Stretches.of(traffic.flatMap(one -> one.bytes().above(0).stream()).toList())
        .widened(Curve.binNs(job))
        .ranges()
        .forEach(range -> busy.add(range.startNs(), range.endNs(), 1));
    return 1e9 * busy.total(during) / during.durationNs();
  }

  /** By host, the bytes per second of the job's own messages. */
  private static Map<String, Double> jobRates(Subject subject, Stretches during) {
    Map<String, Double> rates = new HashMap<>();
    double seconds = during.durationNs() / 1e9;
    for (Transfer one : Transfers.overNetwork(subject)) {
      if (during.contains(one.startNs())) {
        rates.merge(Transfers.fromHost(one), one.weight() * one.bytes() / seconds, Double::sum);
      }
    }
    return rates;
  }

  private static Finding finding(
      Subject subject, Slowdown slowdown, List<Source> sources, String signs, double jobRate) {
    double lostNs = NetworkCongestion.lostNs(subject, slowdown);
    StorageTraffic chief = sources.get(0).traffic;
    List<String> hosts = sources.stream().map(one -> one.traffic.host()).toList();
    double rate = sources.stream().mapToDouble(Source::bytesPerSecond).average().orElseThrow();
    boolean writes = chief.direction() == Direction.WRITE;
    String evidence =
        "%s congestion while %s %s storage at %s%s (%s)."
            .formatted(
                Words.cost(subject, lostNs),
                Words.hosts(hosts),
                writes ? "wrote to" : "read from",
                Human.bytesPerSecond(rate),
                hosts.size() > 1 ? " each" : "",
                chief.own()
                    ? "the job itself"
                    : Objects.requireNonNullElse(
                        chief.program(), "a program that was not recorded"));
    boolean timesAgree =
        slowdown.basis() == Slowdown.Basis.QUIET_TIMES && rises(subject, chief, slowdown.during());
    boolean seen = sources.get(0).seen;
    return new Finding(
        Cause.IO_INTERFERENCE,
        lostNs,
        List.of(),
        hosts,
        slowdown.during().hull(),
        !seen || slowdown.basis() == Slowdown.Basis.PAUSES
            ? Confidence.LOW
            : timesAgree ? Confidence.HIGH : Confidence.MEDIUM,
        Words.join(evidence, slowdown.evidence(), signs),
        Words.join(
            advice(writes, rate, speedUp(slowdown, lostNs) * jobRate - jobRate, hosts.size()),
            seen
                ? ""
                : "Nothing shows that these files lie across the network: record that host with"
                    + " the default --counters to be sure."));
  }

  private static double speedUp(Slowdown slowdown, double lostNs) {
    double slowNs = (double) slowdown.during().durationNs();
    return slowNs / Math.max(1, slowNs - lostNs);
  }

  /**
   * The I/O got what the job left of the link. It has to give up the {@code further} bytes per
   * second that the job would send at its full speed, and some headroom.
   */
  private static String advice(boolean writes, double rate, double further, int hosts) {
    double wanted = HEADROOM * rate - further / hosts;
    BigDecimal limit =
        BigDecimal.valueOf(Math.max(wanted, DEEPEST_CUT * rate) / 1e6)
            .round(new MathContext(2, RoundingMode.DOWN));
    String megabytes = limit.stripTrailingZeros().toPlainString();
    return ("Limiting those %s to %s MB/s%s should win back %s of it: start the program with `weft"
            + " throttle --rate %sMB/s -- COMMAND`. `weft advise` on this run compares rates and"
            + " other remedies.")
        .formatted(
            writes ? "writes" : "reads",
            megabytes,
            hosts > 1 ? " a host" : "",
            wanted >= DEEPEST_CUT * rate ? "most" : "part",
            megabytes);
  }
}
