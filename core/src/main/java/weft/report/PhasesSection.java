package weft.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weft.phases.Pattern;
import weft.phases.Phase;
import weft.run.Dataset;
import weft.table.MessageKind;
import weft.table.TimeRange;
import weft.units.Human;

/** The phases of the traffic, as a table and as a strip that chooses the time range. */
final class PhasesSection implements Section {
  private static final int MAX_PHASES = 100;
  private static final int MAX_NAMED = 6;

  /** Occurrences of one phase beyond this many are joined where the strip could not part them. */
  private static final int MAX_OCCURRENCES = 200;

  /** Of {@code count} phases, those with the most bytes. */
  record Strip(int count, List<Shown> phases) {}

  /** {@code spansNs} has runs of start and exclusive end, from the start of the run. */
  record Shown(
      int number,
      @Nullable String job,
      String label,
      String detail,
      boolean sync,
      int repeats,
      long messages,
      long bytes,
      List<Long> spansNs) {}

  private final int count;
  private final List<Phase> phases;

  PhasesSection(List<Phase> all) {
    count = all.size();
    phases = heaviest(all, MAX_PHASES);
  }

  /** Where phases begin and end: of the first occurrences before those of the second, and so on. */
  List<Long> edgesNs() {
    List<Long> edges = new ArrayList<>();
    List<Phase> byWeight =
        phases.stream().sorted(Comparator.comparing(Phase::bytes).reversed()).toList();
    for (int repeat = 0; repeat < MAX_OCCURRENCES; repeat++) {
      for (Phase phase : byWeight) {
        if (repeat < phase.repeats()) {
          TimeRange range = phase.occurrences().get(repeat).range();
          edges.addAll(List.of(range.startNs(), range.endNs() + 1));
        }
      }
    }
    return edges;
  }

  @Override
  public Optional<Content> read(Dataset data, TimeBins bins) {
    if (phases.isEmpty()) {
      return Optional.empty();
    }
    Strip strip = new Strip(count, phases.stream().map(phase -> shown(phase, bins)).toList());
    return Optional.of(new Content("phases", "Phases", List.of(finding()), strip));
  }

  private static Shown shown(Phase phase, TimeBins bins) {
    long leastGapNs =
        phase.repeats() > MAX_OCCURRENCES ? phase.range().durationNs() / TimeBins.MAX_COUNT : 0;
    List<Long> spans = new ArrayList<>();
    for (Phase.Occurrence occurrence : phase.occurrences()) {
      long startNs = occurrence.range().startNs() - bins.startNs();
      if (!spans.isEmpty() && startNs - spans.get(spans.size() - 1) < leastGapNs) {
        spans.remove(spans.size() - 1);
      } else {
        spans.add(startNs);
      }
      spans.add(occurrence.range().endNs() + 1 - bins.startNs());
    }
    return new Shown(
        phase.number(),
        owner(phase),
        phase.pattern().label() + (phase.shape().isEmpty() ? "" : " (" + phase.shape() + ")"),
        phase.detail(),
        phase.pattern() == Pattern.SYNC,
        phase.repeats(),
        phase.messages(),
        phase.bytes(),
        spans);
  }

  private Finding finding() {
    List<Phase> working = phases.stream().filter(each -> each.pattern() != Pattern.SYNC).toList();
    if (working.isEmpty()) {
      return Finding.note("The traffic was only start-up and barriers.");
    }
    String apart = working.size() < phases.size() ? "Apart from start-up and barriers, the" : "The";
    int total = count - (phases.size() - working.size());
    if (total == 1) {
      return Finding.note(apart + " traffic had one pattern: " + name(working.get(0)) + ".");
    }
    String names =
        heaviest(working, MAX_NAMED).stream()
            .map(PhasesSection::name)
            .collect(Collectors.joining("; "));
    return Finding.note(
        "%s traffic had %s%s: %s."
            .formatted(
                apart,
                Human.count(total, "phase"),
                total > MAX_NAMED ? ". Those with the most bytes were" : "",
                names));
  }

  private static String name(Phase phase) {
    String remarks =
        Stream.of(
                phase.shape().isEmpty() ? null : phase.shape(),
                owner(phase),
                Human.bytes((double) phase.bytes()),
                phase.repeats() > 1 ? Human.count(phase.repeats(), "time") : null)
            .filter(Objects::nonNull)
            .collect(Collectors.joining(", "));
    return phase.pattern().label() + " (" + remarks + ")";
  }

  /** "job 2", or the kind of the traffic that is no job's. */
  private static @Nullable String owner(Phase phase) {
    String job = phase.job();
    boolean isKind = Stream.of(MessageKind.values()).anyMatch(kind -> kind.label().equals(job));
    return job == null || isKind ? job : "job " + job;
  }

  /** In their order. */
  private static List<Phase> heaviest(List<Phase> phases, int limit) {
    return phases.stream()
        .sorted(Comparator.comparing(Phase::bytes).reversed())
        .limit(limit)
        .sorted(Comparator.comparing(Phase::number))
        .toList();
  }
}
