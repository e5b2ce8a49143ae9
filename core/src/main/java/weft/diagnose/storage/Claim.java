package weft.diagnose.storage;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import weft.diagnose.time.Place;
import weft.diagnose.time.Rank;
import weft.table.TimeRange;

/** The time in file calls that a rule puts down to its cause. Times are summed over ranks. */
final class Claim {
  record Part(Load load, double ns) {}

  private final List<Part> parts = new ArrayList<>();

  void add(Load load, double ns) {
    if (ns > 0) {
      parts.add(new Part(load, ns));
    }
  }

  List<Part> parts() {
    return parts;
  }

  boolean isEmpty() {
    return parts.isEmpty();
  }

  double ns() {
    return parts.stream().mapToDouble(Part::ns).sum();
  }

  double sum(ToDoubleFunction<Load> amount) {
    return parts.stream().map(Part::load).mapToDouble(amount).sum();
  }

  Map<Rank, Double> byRank() {
    Map<Rank, Double> byRank = new HashMap<>();
    for (Part part : parts) {
      Rank rank = part.load.rank();
      if (rank != null) {
        byRank.merge(rank, part.ns, Double::sum);
      }
    }
    return byRank;
  }

  /** Its parts at each place, the costliest first. */
  List<Claim> byPlace() {
    Map<Place, Claim> places = new LinkedHashMap<>();
    for (Part part : parts) {
      places.computeIfAbsent(part.load.kind().place(), place -> new Claim()).parts.add(part);
    }
    return places.values().stream()
        .sorted(Comparator.comparingDouble(Claim::ns).reversed())
        .toList();
  }

  /** The costliest part. */
  Load worst() {
    return parts.stream().max(Comparator.comparingDouble(Part::ns)).orElseThrow().load;
  }

  /** Whether one call took half of it: a stall, or a rank without a CPU, and no habit. */
  boolean isOneStall() {
    return parts.stream().anyMatch(part -> Math.min(part.ns, part.load.longestNs()) > ns() / 2);
  }

  /** Those that have a tenth of the worst rank's part or more; none if that holds for all. */
  List<Rank> culprits(int ranks) {
    Map<Rank, Double> byRank = byRank();
    double worstNs = byRank.values().stream().mapToDouble(ns -> ns).max().orElse(0);
    double knownNs = byRank.values().stream().mapToDouble(ns -> ns).sum();
    List<Rank> found =
        byRank.keySet().stream()
            .filter(rank -> byRank.getOrDefault(rank, 0.0) >= worstNs / 10)
            .toList();
    return found.size() == ranks || knownNs < ns() / 2 ? List.of() : found;
  }

  TimeRange range() {
    return new TimeRange(
        parts.stream().mapToLong(part -> part.load.range().startNs()).min().orElseThrow(),
        parts.stream().mapToLong(part -> part.load.range().endNs()).max().orElseThrow());
  }
}
