package weft.diagnose.network;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weft.diagnose.rule.Subject;
import weft.diagnose.rule.Words;
import weft.diagnose.time.Transfer;
import weft.table.TimeRange;

/**
 * Finds the times in which transfers were slower than at the run's best. Single transfers vary
 * widely in any run, so it compares slices of the run, each with many of them.
 */
final class SlowStretches {
  private static final int SLICES = 32;
  private static final int LEAST_PER_SLICE = 4;

  /** A kind's best is this quantile of its times, if it has enough of them. */
  private static final double BEST = 0.1;

  private static final int LEAST_PER_KIND = 4;

  /** A slice that lost far less than the slow ones did on average is noise, or their edge. */
  private static final double LEAST_INTENSITY = 0.2;

  /** Times below this are mostly those of reading the clock. */
  private static final double RESOLUTION_NS = 1000;

  /** {@code slowness} is its transfers' cost over what they would cost at their kinds' best. */
  private record Slice(List<Transfer> transfers, TimeRange range, double slowness) {}

  private record Loss(Slice slice, double ns) {
    double intensity() {
      return ns / Math.max(1, slice.range.durationNs());
    }
  }

  private final Subject subject;
  private final Map<Kind, Double> bestNs = new HashMap<>();

  private SlowStretches(Subject subject, List<Transfer> transfers) {
    this.subject = subject;
    learnBest(transfers, Kind::of);
    learnBest(transfers, Kind::onAnyPath);
  }

  static Optional<Slowdown> find(Subject subject, List<Transfer> transfers) {
    SlowStretches search = new SlowStretches(subject, transfers);
    List<Slice> slices = search.slice(transfers);
    return slices.size() < LEAST_PER_SLICE ? Optional.empty() : search.compare(slices);
  }

  private void learnBest(List<Transfer> transfers, Function<Transfer, Kind> kindOf) {
    transfers.stream()
        .filter(Transfer::timed)
        .collect(Collectors.groupingBy(kindOf))
        .forEach(
            (kind, same) -> {
              if (same.size() >= LEAST_PER_KIND) {
                double ns = Transfers.quantile(same, Transfer::durationNs, BEST);
                bestNs.put(kind, ns + RESOLUTION_NS);
              }
            });
  }

  /** 0 where it is not known. */
  private double bestNs(Transfer transfer) {
    Double own = transfer.timed() ? bestNs.get(Kind.of(transfer)) : Double.valueOf(0);
    return own != null ? own : bestNs.getOrDefault(Kind.onAnyPath(transfer), 0.0);
  }

  /**
   * A slice ends after its share of the work or of the time, so that neither a quiet stretch that
   * passes quickly nor a slow one with few transfers is lost in another.
   */
  private List<Slice> slice(List<Transfer> transfers) {
    double mostWorkNs =
        transfers.stream().mapToDouble(one -> one.weight() * bestNs(one)).sum() / SLICES;
    long mostNs = subject.job().range().durationNs() / SLICES;
    List<Slice> slices = new ArrayList<>();
    int first = 0;
    int judged = 0;
    double workNs = 0;
    for (int at = 0; at < transfers.size(); at++) {
      Transfer transfer = transfers.get(at);
      boolean full =
          workNs >= mostWorkNs || transfer.startNs() - transfers.get(first).startNs() >= mostNs;
      if (full && judged >= LEAST_PER_SLICE) {
        slices.add(judge(transfers.subList(first, at)));
        first = at;
        judged = 0;
        workNs = 0;
      }
      double best = bestNs(transfer);
      judged += best > 0 ? 1 : 0;
      workNs += transfer.weight() * best;
    }
    if (judged >= LEAST_PER_SLICE) {
      slices.add(judge(transfers.subList(first, transfers.size())));
    }
    return slices;
  }

  /** Weighing by cost keeps one slow path, for which all wait, from drowning in the others. */
  private Slice judge(List<Transfer> transfers) {
    double costNs = RESOLUTION_NS;
    double atBestNs = RESOLUTION_NS;
    long endNs = Long.MIN_VALUE;
    for (Transfer transfer : transfers) {
      double best = bestNs(transfer);
      if (best > 0) {
        costNs += transfer.costNs();
        atBestNs += transfer.costNs() * Math.min(1, best / (transfer.durationNs() + RESOLUTION_NS));
        endNs = Math.max(endNs, transfer.doneNs());
      }
    }
    long startNs = transfers.get(0).startNs();
    return new Slice(
        transfers, new TimeRange(startNs, Math.max(startNs, endNs)), costNs / atBestNs);
  }

  private Optional<Slowdown> compare(List<Slice> slices) {
    // The very best slice may be luck.
    double limit =
        Slowdown.LEAST_FACTOR * slices.stream().mapToDouble(Slice::slowness).sorted().toArray()[1];
    Pace pace = new Pace(transfersOf(slices.stream().filter(slice -> slice.slowness <= limit)));
    List<Loss> losses =
        withoutNoise(
            slices.stream()
                .filter(slice -> slice.slowness > limit)
                .map(slice -> new Loss(slice, pace.excessNs(slice.transfers)))
                .filter(loss -> loss.ns > 0)
                .toList());
    List<Transfer> slow = transfersOf(losses.stream().map(Loss::slice));
    if (slow.isEmpty() || isOneStall(slow, pace)) {
      return Optional.empty();
    }
    Stretches during = join(slices, losses);
    String evidence =
        "%s, transfers took %s times as long as at the run's best, above all those of %s."
            .formatted(
                during.when(subject),
                Words.factor(pace.factor(slow)),
                Transfers.costliestPlace(slow));
    double lostNs = subject.perRank(pace.excessNs(slow));
    return Optional.of(new Slowdown(Slowdown.Basis.QUIET_TIMES, during, lostNs, evidence));
  }

  private static List<Loss> withoutNoise(List<Loss> losses) {
    double typical =
        losses.stream().mapToDouble(loss -> loss.ns * loss.intensity()).sum()
            / losses.stream().mapToDouble(Loss::ns).sum();
    return losses.stream().filter(loss -> loss.intensity() >= LEAST_INTENSITY * typical).toList();
  }

  /** Setting up a connection, or one hiccup of a host, is no congestion however long it takes. */
  private boolean isOneStall(List<Transfer> slow, Pace pace) {
    Transfer worst =
        Collections.max(slow, Comparator.comparingLong(one -> one.timed() ? one.durationNs() : 0));
    List<Transfer> others =
        slow.stream()
            .filter(one -> one.doneNs() <= worst.startNs() || one.startNs() >= worst.doneNs())
            .toList();
    return subject.share(subject.perRank(pace.excessNs(others))) < Subject.LEAST_SHARE / 2;
  }

  /** Slow slices make one stretch if at most one other lies between them. */
  private static Stretches join(List<Slice> slices, List<Loss> losses) {
    Set<TimeRange> slow = losses.stream().map(loss -> loss.slice.range).collect(Collectors.toSet());
    int[] places =
        IntStream.range(0, slices.size())
            .filter(at -> slow.contains(slices.get(at).range))
            .toArray();
    List<TimeRange> ranges = new ArrayList<>(slow);
    for (int next = 1; next < places.length; next++) {
      if (places[next] - places[next - 1] <= 2) {
        ranges.add(
            new TimeRange(
                slices.get(places[next - 1]).range.startNs(),
                slices.get(places[next]).range.startNs()));
      }
    }
    return Stretches.of(ranges);
  }

  private static List<Transfer> transfersOf(Stream<Slice> slices) {
    return slices.flatMap(slice -> slice.transfers.stream()).toList();
  }
}
