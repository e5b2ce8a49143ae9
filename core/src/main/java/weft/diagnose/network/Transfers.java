package weft.diagnose.network;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weft.diagnose.rule.Cause;
import weft.diagnose.rule.Finding;
import weft.diagnose.rule.Subject;
import weft.diagnose.time.Activity;
import weft.diagnose.time.Place;
import weft.diagnose.time.Rank;
import weft.diagnose.time.Transfer;
import weft.table.TimeRange;

/** Sums and selections of a job's transfers. */
final class Transfers {
  /** Up to here, a message takes longer to start than to move on any current network. */
  static final long SMALL_BYTES = 4096;

  /** From here on, a message's time is mostly that of its bytes. */
  static final long BULK_BYTES = 32_768;

  private Transfers() {}

  /**
   * Those that adapters may have carried. In a job on one host that is all, since some libraries
   * loop messages through the adapter; rules then need its counters to say anything.
   */
  static List<Transfer> overNetwork(Subject subject) {
    List<Transfer> all = subject.split().transfers();
    return onOneHost(subject) ? all : all.stream().filter(Transfers::leavesHost).toList();
  }

  static boolean onOneHost(Subject subject) {
    return Finding.hosts(subject.job().ranks()).size() == 1;
  }

  static List<Integer> ranksOn(Subject subject, Set<String> hosts) {
    return Finding.numbers(
        subject.job().ranks().stream()
            .filter(rank -> rank.host() != null && hosts.contains(rank.host()))
            .toList());
  }

  /** A collective is taken to leave it. */
  static boolean leavesHost(Transfer transfer) {
    Rank src = transfer.src();
    return src == null || src.host() == null || !src.host().equals(transfer.dst().host());
  }

  /** Empty if it is unknown. For a collective, that of its rank. */
  static String fromHost(Transfer transfer) {
    Rank src = Objects.requireNonNullElse(transfer.src(), transfer.dst());
    return Objects.requireNonNullElse(src.host(), "");
  }

  static String toHost(Transfer transfer) {
    return Objects.requireNonNullElse(transfer.dst().host(), "");
  }

  /** What the mean rank spent in these, and in the waits that they led to. */
  static double costNs(Subject subject, Stream<Transfer> transfers) {
    return subject.perRank(transfers.mapToDouble(Transfer::costNs).sum());
  }

  /** As {@link #costNs}, for the transfers that a slower link would make slower. */
  static double bulkCostNs(Subject subject) {
    return subject.split().traced()
        ? costNs(subject, overNetwork(subject).stream().filter(one -> one.bytes() >= BULK_BYTES))
        : subject.split().costNs(Activity.TRANSFER);
  }

  /**
   * As much of a loss as the time in transfers has room for, beside the findings so far. A run
   * without MPI calls has no such bound.
   */
  static double unclaimed(Subject subject, double lostNs) {
    double roomNs =
        wereRecorded(subject) ? subject.split().costNs(Activity.TRANSFER) : subject.durationNs();
    return Math.max(
        0, Math.min(lostNs, roomNs - subject.lostNs(Activity.TRANSFER) - starvedNs(subject)));
  }

  /** What a shortage of CPUs cost, beyond the waits that began in compute, may lie in transfers. */
  private static double starvedNs(Subject subject) {
    double lostNs = subject.lostNs(Cause.CPU_CONTENTION);
    return Math.max(0, lostNs - subject.split().causedNs(Activity.COMPUTE));
  }

  static boolean wereRecorded(Subject subject) {
    return subject.split().meanNs(time -> time.transferNs() + time.waitNs()) > 0;
  }

  /** Groups keep the order of the list. */
  static <K> Map<K, List<Transfer>> by(List<Transfer> transfers, Function<Transfer, K> key) {
    return transfers.stream()
        .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
  }

  static List<Transfer> messages(List<Transfer> transfers) {
    return transfers.stream().filter(one -> one.src() != null).toList();
  }

  static double count(List<Transfer> transfers) {
    return transfers.stream().mapToDouble(Transfer::weight).sum();
  }

  static double bytes(List<Transfer> transfers) {
    return transfers.stream().mapToDouble(one -> one.weight() * one.bytes()).sum();
  }

  /** By weight, of at least one transfer. */
  static double quantile(List<Transfer> transfers, ToDoubleFunction<Transfer> value, double share) {
    List<Transfer> sorted = transfers.stream().sorted(Comparator.comparingDouble(value)).toList();
    double left = share * count(transfers);
    for (Transfer transfer : sorted) {
      left -= transfer.weight();
      if (left < 0) {
        return value.applyAsDouble(transfer);
      }
    }
    return value.applyAsDouble(sorted.get(sorted.size() - 1));
  }

  /** Where most of their cost arose. There must be one. */
  static Place costliestPlace(List<Transfer> transfers) {
    Map<Place, Double> costs = new LinkedHashMap<>();
    transfers.forEach(one -> costs.merge(one.place(), one.costNs(), Double::sum));
    return Collections.max(costs.entrySet(), Map.Entry.comparingByValue()).getKey();
  }

  /** From the first send to the last receive. There must be one. */
  static TimeRange range(List<Transfer> transfers) {
    return new TimeRange(
        transfers.stream().mapToLong(Transfer::sentNs).min().orElseThrow(),
        transfers.stream().mapToLong(Transfer::doneNs).max().orElseThrow());
  }
}
