package weft.report;

import static weft.report.Finding.code;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import weft.tally.TallyRow;
import weft.units.Human;

/** Says in words where the time went. */
final class TimeFindings {
  /** How far a rank must be from the median to be named, as a share of the median run time. */
  private static final double NOTABLE_GAP = 0.1;

  private static final int MAX_WORLDS = 3;

  private final Ranks ranks;
  private final Map<Integer, TimeSplit> splits;

  TimeFindings(Ranks ranks, Map<Integer, TimeSplit> splits) {
    this.ranks = ranks;
    this.splits = splits;
  }

  Optional<Finding> overall() {
    TimeSplit mean = TimeSplit.mean(ranks.members(), splits);
    List<String> parts = new ArrayList<>();
    addPart(parts, mean.mpiNs() / mean.totalNs(), "in MPI");
    addPart(parts, mean.mpiioNs() / mean.totalNs(), "in MPI-IO");
    addPart(parts, mean.fileIoNs() / mean.totalNs(), "in file I/O");
    addPart(parts, mean.systemNs() / mean.totalNs(), "in other system calls");
    addPart(parts, mean.restNs() / mean.totalNs(), "outside recorded calls");
    if (parts.isEmpty()) {
      return Optional.empty();
    }
    int count = ranks.members().size();
    String who = count == 1 ? "the " + ranks.noun() + "'s" : "the " + ranks.counted(count) + "'";
    String last = parts.remove(parts.size() - 1);
    String all = parts.isEmpty() ? last : String.join(", ", parts) + " and " + last;
    return Optional.of(
        Finding.note("Of " + who + " time, " + all.replaceFirst(" ", " was ") + "."));
  }

  /**
   * Empty if the call's time is not known.
   *
   * @param site the costliest of the call's sites
   * @param ambiguous another layer has a call of the same name
   */
  static Optional<Finding> costliest(TallyRow call, @Nullable TallyRow site, boolean ambiguous) {
    Long timeNs = call.timeNs();
    if (timeNs == null || timeNs <= 0) {
      return Optional.empty();
    }
    String cost = (ambiguous ? " (" + call.api() + "): " : ": ") + cost(call, timeNs);
    List<Object> parts =
        new ArrayList<>(List.of("The costliest call was ", code(call.name()), cost));
    if (site != null && site.site() != null && site.timeNs() != null) {
      String portion =
          timeNs.equals(site.timeNs()) ? "All" : Human.share(site.timeNs() / (double) timeNs);
      parts.addAll(List.of(" " + portion + " of that came from ", code(site.site()), "."));
    }
    return Optional.of(Finding.note(parts.toArray()));
  }

  private static String cost(TallyRow call, long timeNs) {
    String sum =
        Finding.seconds((double) timeNs)
            + (call.calls() > 0 ? " over " + Human.count(call.calls(), "call") : "");
    Double share = call.share();
    if (share == null) {
      return sum + ".";
    }
    return share > 1
        ? sum + ". That is more than the run time, so calls of several threads overlapped."
        : Human.share(share) + " of the time (" + sum + ").";
  }

  /** Ranks are compared within their own job only, and only if the source saw its MPI calls. */
  List<Finding> waitedFor() {
    return ranks.worlds().stream()
        .filter(world -> world.stream().anyMatch(rank -> split(rank).mpiNs() > 0))
        .flatMap(world -> waitedFor(world).stream())
        .limit(MAX_WORLDS)
        .toList();
  }

  /** Less time in MPI is not enough: a rank that ended early has that too. */
  private Optional<Finding> waitedFor(List<Ranks.Member> world) {
    double gapNs = NOTABLE_GAP * upperMedian(world, TimeSplit::totalNs);
    double mpiNs = upperMedian(world, TimeSplit::insideMpiNs);
    double outsideNs = -upperMedian(world, split -> -split.outsideMpiNs());
    List<Ranks.Member> late =
        world.stream()
            .filter(rank -> mpiNs - split(rank).insideMpiNs() > gapNs)
            .filter(rank -> split(rank).outsideMpiNs() - outsideNs > gapNs)
            .sorted(Comparator.comparingDouble(rank -> split(rank).insideMpiNs()))
            .toList();
    if (late.isEmpty()) {
      return Optional.empty();
    }
    String who =
        late.size() == 1
            ? ranks.nameWithHost(late.get(0))
            : ranks.counted(late.size()) + " (" + ranks.firstNames(late) + ")";
    TimeSplit theirs = TimeSplit.mean(late, splits);
    return Optional.of(
        Finding.note(
            "The other ranks may be waiting for %s: %s spent %s in MPI calls and %s outside them, against %s and %s for the median rank."
                .formatted(
                    who,
                    late.size() == 1 ? "it" : "on average they",
                    Finding.seconds(theirs.insideMpiNs()),
                    Finding.seconds(theirs.outsideMpiNs()),
                    Finding.seconds(mpiNs),
                    Finding.seconds(outsideNs))));
  }

  /** Of two ranks, the greater value, so that one of a pair can stand out. */
  private double upperMedian(List<Ranks.Member> world, ToDoubleFunction<TimeSplit> part) {
    return world.stream().map(this::split).mapToDouble(part).sorted().toArray()[world.size() / 2];
  }

  private TimeSplit split(Ranks.Member rank) {
    return TimeSplit.of(rank, splits);
  }

  private static void addPart(List<String> parts, double share, String where) {
    if (share > 0) {
      parts.add(Human.share(share) + " " + where);
    }
  }
}
