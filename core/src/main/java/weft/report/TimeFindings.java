package weft.report;

import static weft.report.Finding.code;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weft.tally.TallyRow;
import weft.units.Human;

/** Says in words where the time went. */
final class TimeFindings {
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

  private static void addPart(List<String> parts, double share, String where) {
    if (share > 0) {
      parts.add(Human.share(share) + " " + where);
    }
  }
}
