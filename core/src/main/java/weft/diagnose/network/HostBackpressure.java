package weft.diagnose.network;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weft.catalog.Signals;
import weft.diagnose.rule.Cause;
import weft.diagnose.rule.Confidence;
import weft.diagnose.rule.Finding;
import weft.diagnose.rule.Rule;
import weft.diagnose.rule.Subject;
import weft.diagnose.rule.Words;
import weft.diagnose.time.Activity;
import weft.table.TimeRange;
import weft.units.Human;

/** A host took data in more slowly than its link delivered it, and so held up its senders. */
public final class HostBackpressure implements Rule {
  private static final String PCIE_WAITS = "pcie_blocked_cycles_per_packet";

  /** A tick's length is unknown, so a switch port counts only if it waits far more than others. */
  private static final double OUTLIER = 10;

  /** A host is at fault if it stalled for this much of what the worst one did. */
  private static final double AT_FAULT = 0.25;

  /** {@code stalledNs} is how long its link stood still; unless {@code exact}, at the least. */
  private record Sign(
      String host, double stalledNs, boolean exact, List<TimeRange> times, String sentence) {}

  @Override
  public List<Finding> examine(Subject subject) {
    List<Sign> all =
        Stream.of(pauses(subject), pcieWaits(subject), switchWaits(subject))
            .flatMap(List::stream)
            .sorted(Comparator.comparingDouble(Sign::stalledNs).reversed())
            .toList();
    if (all.isEmpty()) {
      return fromTimes(subject);
    }
    Sign worst = all.get(0);
    List<Sign> signs =
        all.stream().filter(one -> one.stalledNs >= AT_FAULT * worst.stalledNs).toList();
    String seen =
        all.stream()
            .filter(one -> one.host.equals(worst.host))
            .map(Sign::sentence)
            .limit(2)
            .collect(Collectors.joining(" "));
    Optional<Shortfall> measured =
        worst.exact
            ? Optional.empty()
            : Shortfall.of(subject).filter(one -> one.lostNs() > worst.stalledNs);
    double lostNs =
        Transfers.unclaimed(subject, measured.map(Shortfall::lostNs).orElse(worst.stalledNs));
    if (subject.share(lostNs) < Subject.LEAST_SHARE) {
      subject.note(seen + " The host is slow to take data in, but that cost this job little.");
      return List.of();
    }
    Set<String> hosts =
        signs.stream().map(Sign::host).collect(Collectors.toCollection(LinkedHashSet::new));
    boolean recorded = Transfers.wereRecorded(subject);
    return List.of(
        new Finding(
            Cause.HOST_BACKPRESSURE,
            lostNs,
            Transfers.ranksOn(subject, hosts),
            List.copyOf(hosts),
            worst.times.isEmpty() ? subject.job().range() : Stretches.of(worst.times).hull(),
            !recorded ? Confidence.LOW : worst.exact ? Confidence.HIGH : Confidence.MEDIUM,
            Words.join(
                "%s%s %s taking data in more slowly than it arrived."
                    .formatted(
                        recorded ? "" : "Up to ", Words.cost(subject, lostNs), Words.hosts(hosts)),
                seen,
                measured.map(Shortfall::evidence).orElse("")),
            Words.join(
                "Bind the ranks there to the cores and memory nearest their adapter, and see whether"
                    + " other work fills the memory bus. If it stays, have the adapter's PCIe width"
                    + " and speed checked (lspci -vv), and leave the host out meanwhile.",
                recorded
                    ? ""
                    : "Record the job's MPI calls to see how much of this it waited for.")));
  }

  /** Times alone are weak evidence, so any other explanation goes first. */
  private static List<Finding> fromTimes(Subject subject) {
    SlowReceiver slow = SlowReceiver.find(subject).orElse(null);
    if (slow == null
        || subject.lostNs(Activity.TRANSFER) > 0
        || Slowdown.of(subject)
            .filter(one -> one.basis() == Slowdown.Basis.QUIET_TIMES)
            .isPresent()) {
      return List.of();
    }
    double lostNs = Transfers.unclaimed(subject, slow.lostNs());
    return List.of(
        new Finding(
            Cause.HOST_BACKPRESSURE,
            lostNs,
            Transfers.ranksOn(subject, Set.of(slow.host())),
            List.of(slow.host()),
            subject.job().range(),
            Confidence.LOW,
            ("%s host %s receiving slowly. Large messages to it took %s times as long as"
                    + " those to other hosts, while those from it were as fast as any.")
                .formatted(Words.cost(subject, lostNs), slow.host(), Words.factor(slow.factor())),
            "A slow switch port, or other traffic to that host, would look the same. To"
                + " tell, run without the host, and have the counters of its switch port read."));
  }

  private static List<Sign> pauses(Subject subject) {
    List<Sign> signs = new ArrayList<>();
    for (Reading one : Readings.of(subject).own(Readings.RECEIVER_PAUSED)) {
      List<TimeRange> times = one.curve().above(one.limit());
      double pausedNs = 1e9 * one.curve().total(Stretches.of(times));
      if (subject.share(pausedNs) >= Subject.LEAST_SHARE) {
        String sentence =
            "The adapter %s paused its switch for %s of the time."
                .formatted(one.where(), Human.share(one.curve().mean()));
        signs.add(new Sign(one.host(), pausedNs, true, times, sentence));
      }
    }
    return signs;
  }

  /** The adapter's blocked cycles are the time for which the host kept it waiting. */
  private static List<Sign> pcieWaits(Subject subject) {
    Readings readings = Readings.of(subject);
    Map<String, Reading> blocked =
        readings.own("pcie_blocked_share").stream()
            .collect(Collectors.toMap(Reading::where, one -> one, (first, next) -> first));
    List<Sign> signs = new ArrayList<>();
    for (Reading one : readings.own(PCIE_WAITS)) {
      Reading share = blocked.get(one.where());
      if (one.mean() > one.limit() && share != null) {
        String sentence =
            "Each PCIe write of %s waited %s cycles for the host, which costs %s of its bandwidth."
                .formatted(
                    one.where(),
                    Human.number(one.mean()),
                    Human.share(
                        Signals.pcieLoss(one.mean(), one.series().device().cassiniVersion())));
        signs.add(
            new Sign(
                one.host(),
                1e9 * share.curve().total(),
                true,
                one.curve().above(one.limit()),
                sentence));
      }
    }
    return signs;
  }

  /**
   * An InfiniBand adapter does not count this, but its switch port waits for no one else. A tick
   * lasts a nanosecond or more.
   */
  private static List<Sign> switchWaits(Subject subject) {
    Map<String, List<Reading>> switches = Readings.of(subject).byHost(Readings.TRANSMIT_WAIT);
    Map<Cabling.Cable, Double> waits = new LinkedHashMap<>();
    for (Cabling.Cable cable :
        switches.isEmpty() ? List.<Cabling.Cable>of() : Cabling.of(subject).cables()) {
      waits.put(
          cable,
          switches.getOrDefault(cable.leaf(), List.of()).stream()
              .filter(port -> port.device().equals(String.valueOf(cable.leafPort())))
              .mapToDouble(port -> port.curve().mean())
              .sum());
    }
    if (waits.isEmpty()) {
      return List.of();
    }
    double usual = waits.values().stream().sorted().toList().get((waits.size() - 1) / 2);
    return waits.entrySet().stream()
        .filter(
            one -> one.getValue() > Math.max(CongestionSigns.LEAST_TICKS_PER_S, OUTLIER * usual))
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .map(
            one ->
                new Sign(
                    one.getKey().host(),
                    one.getValue() * subject.job().range().durationNs() / 1e9,
                    false,
                    List.of(),
                    ("The switch port of %s waited for it in %s ticks a second, against %s for the"
                            + " job's usual host.")
                        .formatted(
                            one.getKey().host(),
                            Human.number(one.getValue()),
                            Human.number(usual))))
        .toList();
  }
}
