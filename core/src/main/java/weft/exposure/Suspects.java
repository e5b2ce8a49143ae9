package weft.exposure;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import weft.exposure.Regression.Fit;

/**
 * The groups that congestion goes with. They are taken one at a time, the one that explains most
 * first, and every other group is then judged on what they leave. So a group that merely runs
 * beside an aggressor is cleared.
 */
final class Suspects {
  private static final int MAX_SUSPECTS = 6;

  private final Map<String, IntList> groups;
  private final double bar;
  private final Regression base;
  private final List<String> names = new ArrayList<>();
  private final Map<String, Fit> alone;
  private final Map<String, Fit> fits;

  Suspects(Exposure exposure, Map<String, IntList> groups) {
    this.groups = groups;
    bar = Evidence.bar(groups.size());
    base = new Regression(exposure);
    alone = fitAll();
    Map<String, Fit> latest = alone;
    for (Optional<String> next = best(latest);
        next.isPresent() && names.size() < MAX_SUSPECTS;
        next = best(latest)) {
      names.add(next.get());
      latest = fitAll();
    }
    // An early choice may have stood in for later ones.
    if (names.removeIf(name -> !standsOut(fit(name, others(name))))) {
      latest = fitAll();
    }
    fits = new HashMap<>(latest);
    names.forEach(name -> fit(name, others(name)).ifPresent(fit -> fits.put(name, fit)));
  }

  /** The one that explains most comes first. */
  List<String> names() {
    return List.copyOf(names);
  }

  /** With the other suspects allowed for. */
  Optional<Evidence> evidence(String group) {
    return Optional.ofNullable(fits.get(group)).map(Fit::evidence);
  }

  /**
   * For a group that stands out only until the suspects are allowed for: the one that clears it.
   */
  Optional<String> beside(String group) {
    if (names.contains(group)
        || !standsOut(Optional.ofNullable(alone.get(group)))
        || standsOut(Optional.ofNullable(fits.get(group)))) {
      return Optional.empty();
    }
    return names.stream().min(Comparator.comparingDouble(name -> z(fit(group, List.of(name)))));
  }

  /** Whether the group would clear the suspect just as well. */
  boolean couldStandFor(String group, String suspect) {
    List<String> instead = new ArrayList<>(others(suspect));
    instead.add(group);
    return z(fit(suspect, instead)) < Ratio.Z_95;
  }

  private Map<String, Fit> fitAll() {
    Regression regression = given(names);
    Map<String, Fit> all = new HashMap<>();
    groups.forEach((name, jobs) -> regression.fit(jobs).ifPresent(fit -> all.put(name, fit)));
    return all;
  }

  private Optional<String> best(Map<String, Fit> candidates) {
    return candidates.entrySet().stream()
        .filter(entry -> entry.getValue().evidence().z() >= bar)
        .max(
            Comparator.<Map.Entry<String, Fit>>comparingDouble(entry -> entry.getValue().gain())
                .thenComparing(Map.Entry::getKey, Comparator.reverseOrder()))
        .map(Map.Entry::getKey);
  }

  private Optional<Fit> fit(String group, List<String> allowedFor) {
    return Optional.ofNullable(groups.get(group)).flatMap(given(allowedFor)::fit);
  }

  private Regression given(List<String> allowedFor) {
    return base.given(allowedFor.stream().map(groups::get).toList());
  }

  private List<String> others(String suspect) {
    return names.stream().filter(name -> !name.equals(suspect)).toList();
  }

  private boolean standsOut(Optional<Fit> fit) {
    return z(fit) >= bar;
  }

  private static double z(Optional<Fit> fit) {
    return fit.map(found -> found.evidence().z()).orElse(0.0);
  }
}
