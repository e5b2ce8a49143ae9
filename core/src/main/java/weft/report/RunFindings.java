package weft.report;

import static weft.report.Finding.code;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weft.run.Dataset;
import weft.table.RowSink;
import weft.units.Human;

/** Findings that belong to no section: ranks that did not finish, and the run's warnings. */
final class RunFindings {
  private static final int MAX_CALLS = 6;
  private static final int MAX_WARNINGS = 10;

  private record Stop(int id, @Nullable String call) {}

  private RunFindings() {}

  static List<Finding> of(Dataset data) {
    List<Finding> findings = new ArrayList<>(unfinished(data));
    findings.addAll(ofWarnings(data));
    return findings;
  }

  static List<Finding> ofWarnings(Dataset data) {
    List<Finding> findings = new ArrayList<>();
    List<String> warnings = data.warnings();
    warnings.stream()
        .limit(MAX_WARNINGS)
        .map(
            text ->
                text.startsWith(RowSink.NOTE)
                    ? Finding.note(text.substring(RowSink.NOTE.length()))
                    : Finding.warning(text))
        .forEach(findings::add);
    if (warnings.size() > MAX_WARNINGS) {
      String more = Human.count(warnings.size() - MAX_WARNINGS, "more warning");
      findings.add(Finding.warning(more + "; ", code("weft info"), " lists all."));
    }
    return findings;
  }

  /** One finding for each call, the rarest first: in a hang, the odd one out is the suspect. */
  private static List<Finding> unfinished(Dataset data) {
    Map<Integer, Optional<String>> stops =
        data.list(Stop.class, "SELECT id, stopped_in FROM endpoints WHERE NOT finished").stream()
            .collect(Collectors.toMap(Stop::id, stop -> Optional.ofNullable(stop.call())));
    if (stops.isEmpty()) {
      return List.of();
    }
    Ranks ranks = Ranks.of(data);
    Map<Optional<String>, List<Ranks.Member>> byCall = new LinkedHashMap<>();
    for (Ranks.Member member : ranks.members()) {
      if (stops.containsKey(member.id())) {
        byCall.computeIfAbsent(stops.get(member.id()), call -> new ArrayList<>()).add(member);
      }
    }
    List<Finding> findings = new ArrayList<>();
    byCall.entrySet().stream()
        .sorted(Map.Entry.comparingByValue((a, b) -> Integer.compare(a.size(), b.size())))
        .limit(MAX_CALLS)
        .forEach(entry -> findings.add(stoppedIn(entry.getKey(), entry.getValue(), ranks)));
    if (byCall.size() > MAX_CALLS) {
      long all = byCall.values().stream().mapToLong(List::size).sum();
      findings.add(
          Finding.warning(
              "in all, " + ranks.counted(all) + " did not finish; the column ",
              code("endpoints.stopped_in"),
              " has the call of each."));
    }
    return findings;
  }

  private static Finding stoppedIn(Optional<String> call, List<Ranks.Member> members, Ranks ranks) {
    String start =
        members.size() == 1
            ? ranks.nameWithHost(members.get(0)) + " did not finish, and was last seen "
            : "%s (%s) did not finish, and were last seen "
                .formatted(ranks.counted(members.size()), ranks.firstNames(members));
    return call.map(name -> Finding.warning(start + "in ", code(name), "."))
        .orElseGet(() -> Finding.warning(start + "outside any recorded call."));
  }
}
