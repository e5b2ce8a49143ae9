package weft.trial;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code Score FOLDER...} scores the cases in the folders, and fails if a target is missed. */
public final class Score {
  private static final List<String> BANDS = List.of("mild", "moderate", "severe", "healthy");

  final List<String> lines = new ArrayList<>();
  boolean passed;

  Score(List<Outcome> outcomes) {
    passed = !outcomes.isEmpty();
    Map<String, List<Outcome>> origins = group(outcomes, Outcome::origin);
    origins.forEach(this::summarise);
    origins.forEach(this::confuse);
  }

  public static void main(String[] folders) throws IOException {
    List<Outcome> outcomes = new ArrayList<>();
    for (String folder : folders) {
      try (Stream<Path> entries = Files.list(Path.of(folder))) {
        for (Path entry : entries.filter(one -> Files.exists(one.resolve("truth.json"))).toList()) {
          outcomes.add(Outcome.read(entry));
        }
      }
    }
    Score score = new Score(outcomes);
    System.out.println(outcomes.isEmpty() ? "no cases" : String.join("\n", score.lines));
    System.exit(score.passed ? 0 : 1);
  }

  private void summarise(String origin, List<Outcome> all) {
    List<Outcome> planted = all.stream().filter(one -> !one.isHealthy()).toList();
    List<Outcome> healthy = all.stream().filter(Outcome::isHealthy).toList();
    List<Outcome> waits = all.stream().filter(Outcome::hasWait).toList();
    check(origin + ": first finding right", planted, Outcome::isRight, 90, 100);
    check(origin + ": healthy runs with a finding", healthy, one -> !one.isRight(), 0, 5);
    check(origin + ": waits measured within 10%", waits, Outcome::measuresWait, 100, 100);
    check(origin + ": waits blamed on the right ranks", waits, Outcome::blamesRightly, 100, 100);
  }

  private void check(
      String claim, List<Outcome> cases, Predicate<Outcome> test, long leastPct, long mostPct) {
    long count = cases.stream().filter(test).count();
    boolean met = 100 * count >= leastPct * cases.size() && 100 * count <= mostPct * cases.size();
    passed &= met;
    String share =
        cases.isEmpty() ? "" : String.format(Locale.ROOT, " (%.1f%%)", 1e2 * count / cases.size());
    lines.add(claim + ": " + count + " of " + cases.size() + share + (met ? "" : " MISSED"));
  }

  private void confuse(String origin, List<Outcome> all) {
    lines.add("");
    lines.add("| Planted (" + origin + ") | First finding | " + String.join(" | ", BANDS) + " |");
    lines.add("|---".repeat(2 + BANDS.size()) + "|");
    group(all, one -> one.planted() + " | " + one.named())
        .forEach(
            (pair, cases) -> {
              Map<String, List<Outcome>> bands = group(cases, Outcome::band);
              StringBuilder line = new StringBuilder("| " + pair + " |");
              for (String band : BANDS) {
                line.append(' ').append(bands.getOrDefault(band, List.of()).size()).append(" |");
              }
              lines.add(line.toString());
            });
  }

  private static Map<String, List<Outcome>> group(
      List<Outcome> outcomes, Function<Outcome, String> key) {
    return outcomes.stream().collect(Collectors.groupingBy(key, TreeMap::new, Collectors.toList()));
  }
}
