package weft.advise;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weft.scenario.Scenario;

/**
 * A scenario with remedies applied, and what an operator has to do to get there.
 *
 * @param scenario its hosts are places in the fabric, named after those that sit there today
 * @param movedIn for each place that is recabled, the host that sits there afterwards
 */
public record Plan(
    Scenario scenario, List<Kind> kinds, List<String> steps, Map<String, String> movedIn) {
  static Plan unchanged(Scenario scenario) {
    return new Plan(scenario, List.of(), List.of(), Map.of());
  }

  public String name() {
    return kinds.stream().sorted().map(Kind::label).collect(Collectors.joining("+"));
  }

  Plan then(Kind kind, Scenario changed, List<String> more) {
    return new Plan(
        changed,
        Stream.concat(kinds.stream(), Stream.of(kind)).toList(),
        Stream.concat(steps.stream(), more.stream()).toList(),
        movedIn);
  }

  Plan recabled(Map<String, String> hostsByPlace) {
    return new Plan(scenario, kinds, steps, Map.copyOf(hostsByPlace));
  }

  /** A remedy counts for more than all easier ones together. */
  @SuppressWarnings("EnumOrdinal") // Kind is declared in the order of effort.
  int effort() {
    return kinds.stream().mapToInt(kind -> 1 << kind.ordinal()).sum();
  }
}
