package weft.diagnose.network;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import weft.diagnose.rule.Cause;
import weft.diagnose.rule.Confidence;
import weft.diagnose.rule.Finding;
import weft.diagnose.rule.Rule;
import weft.diagnose.rule.Subject;
import weft.diagnose.rule.Words;
import weft.units.Human;

/** A host has several adapters of one kind, and some of them carried next to nothing. */
public final class NicImbalance implements Rule {
  /** An adapter below this share of the busiest one is idle, and not just less loaded. */
  private static final double IDLE = 0.1;

  /** With two adapters of four at work, the busiest has twice the mean. Less gains little. */
  private static final double LEAST_LEAD = 1.5;

  /** The adapters have to carry this much of a host's MPI bytes to be what those wait for. */
  private static final double LEAST_CARRIED = 0.05;

  /** Ethernet interfaces are left out: a host's are mostly on different networks. */
  private static final Pattern RDMA_ADAPTER = Pattern.compile("cxi\\d+|.+:\\d+");

  /** {@code lead} is the busiest adapter's bytes over the mean one's. */
  private record Uneven(Reading busiest, double bytes, int adapters, int idle, double lead) {}

  @Override
  public List<Finding> examine(Subject subject) {
    // One rank that gets or writes everything loads one adapter, whichever the others use.
    Set<String> explained =
        subject.findings().stream()
            .filter(
                one ->
                    one.cause() == Cause.INCAST
                        || one.cause() == Cause.SERIAL_IO
                        || one.cause() == Cause.IO_INTERFERENCE)
            .flatMap(one -> one.hosts().stream())
            .collect(Collectors.toSet());
    List<Uneven> uneven =
        adaptersByKind(subject).stream()
            .flatMap(adapters -> judge(adapters).stream())
            .filter(one -> !explained.contains(one.busiest.host()) && carriesTheJob(subject, one))
            .sorted(Comparator.comparingDouble(Uneven::bytes).reversed())
            .toList();
    if (uneven.isEmpty()) {
      return List.of();
    }
    Uneven worst = uneven.get(0);
    List<String> hosts = uneven.stream().map(one -> one.busiest.host()).distinct().toList();
    String seen =
        "%s of the %s adapters of %s %s idle, while %s moved %s%s."
            .formatted(
                worst.idle,
                worst.adapters,
                worst.busiest.host(),
                worst.idle == 1 ? "was" : "were",
                worst.busiest.device(),
                Human.bytes(worst.bytes),
                hosts.size() > 1
                    ? "; so too on " + Words.hosts(hosts.subList(1, hosts.size()))
                    : "");
    double lostNs = Transfers.unclaimed(subject, busyNs(subject, worst) * (1 - 1 / worst.lead));
    if (subject.share(lostNs) < Subject.LEAST_SHARE) {
      subject.note(
          seen
              + (Transfers.wereRecorded(subject)
                  ? " That cost this job little."
                  : " Record the job's MPI calls to see whether that cost time."));
      return List.of();
    }

    return List.of(
        new Finding(
            Cause.NIC_IMBALANCE,
            lostNs,
            Transfers.ranksOn(subject, new HashSet<>(hosts)),
            hosts,
            subject.job().range(),
            Confidence.MEDIUM,
            Words.join(
                Words.cost(subject, lostNs) + " large transfers that shared an adapter.", seen),
            "If the idle adapters are on the same fabric, spread each host's ranks over them: with"
                + " MPICH_OFI_NIC_POLICY in Cray MPICH, or UCX_NET_DEVICES under UCX. The library"
                + " mostly picks the adapter nearest a rank's cores, so check the binding too."));
  }

  /** Each list has one host's adapters of one kind, with the busier direction of each. */
  private static Collection<List<Reading>> adaptersByKind(Subject subject) {
    Readings readings = Readings.of(subject);
    Map<String, Reading> adapters = new LinkedHashMap<>();
    for (String signal : List.of(Readings.SENT, Readings.RECEIVED)) {
      for (Reading one : readings.own(signal)) {
        if (RDMA_ADAPTER.matcher(one.device()).matches()) {
          adapters.merge(
              one.where(), one, (a, b) -> a.curve().total() >= b.curve().total() ? a : b);
        }
      }
    }
    return adapters.values().stream()
        .collect(
            Collectors.groupingBy(
                one -> one.host() + " " + one.device().replaceAll("\\d+(:\\d+)?$", ""),
                LinkedHashMap::new,
                Collectors.toList()))
        .values();
  }

  private static Optional<Uneven> judge(List<Reading> adapters) {
    Reading busiest =
        Collections.max(adapters, Comparator.comparingDouble(one -> one.curve().total()));
    double bytes = busiest.curve().total();
    double mean = adapters.stream().mapToDouble(one -> one.curve().total()).average().orElseThrow();
    long idle = adapters.stream().filter(one -> one.curve().total() < IDLE * bytes).count();
    return idle == 0 || bytes < LEAST_LEAD * mean
        ? Optional.empty()
        : Optional.of(new Uneven(busiest, bytes, adapters.size(), (int) idle, bytes / mean));
  }

  private static boolean carriesTheJob(Subject subject, Uneven host) {
    int hosts = Math.max(1, Finding.hosts(subject.job().ranks()).size());
    return host.bytes >= LEAST_CARRIED * Volume.of(subject).bytes() / hosts;
  }

  /**
   * The time that the job waited for the adapter: that of its large transfers, but no more than the
   * adapter's bytes take at the link's rate or, failing that, at the best rate that it reached.
   */
  private static double busyNs(Subject subject, Uneven host) {
    double rate =
        Cabling.of(subject)
            .bytesPerSecond()
            .orElse(Objects.requireNonNullElse(host.busiest.summary().peak(), 0.0));
    return Math.min(Transfers.bulkCostNs(subject), 1e9 * host.bytes / Math.max(1, rate));
  }
}
