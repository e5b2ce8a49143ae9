package weft.diagnose.baseline;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import weft.diagnose.rule.Subject;

/**
 * The mean rank's outermost calls of one name. Names are compared, since lines move between builds.
 *
 * @param api null for the time outside recorded calls
 * @param site the one whose time grew most
 */
public record CallChange(
    @Nullable String api,
    @Nullable String site,
    Change time,
    double callsBefore,
    double callsAfter) {
  static final String OUTSIDE = "(outside recorded calls)";

  private static final String SUMS =
      """
      SELECT api, name, site, sum(calls)::DOUBLE / %1$d, coalesce(sum(greatest(time_ns, 0)), 0)::DOUBLE / %1$d
      FROM profile WHERE NOT nested AND api <> 'region' AND %2$s GROUP BY ALL ORDER BY ALL
      """;

  private record Sum(String api, String name, @Nullable String site, double calls, double ns) {}

  private record Sides(List<Sum> before, List<Sum> after) {}

  /** The greatest growth first. Their extra times add up to the run's. */
  static List<CallChange> between(Subject before, Subject after) {
    if (before.job().ranks().isEmpty() || after.job().ranks().isEmpty()) {
      return List.of();
    }
    List<Sum> was = read(before);
    List<Sum> is = read(after);
    Map<List<String>, Sides> names = new LinkedHashMap<>();
    was.forEach(sum -> sides(names, sum).before.add(sum));
    is.forEach(sum -> sides(names, sum).after.add(sum));
    List<CallChange> changes = new ArrayList<>();
    names.forEach((name, sides) -> changes.add(of(name.get(0), name.get(1), sides)));
    Change outside =
        new Change(
            OUTSIDE,
            before.durationNs() - total(was, Sum::ns),
            after.durationNs() - total(is, Sum::ns));
    changes.add(new CallChange(null, null, outside, 0, 0));
    changes.sort(Comparator.comparingDouble(change -> -change.time.extraNs()));
    return List.copyOf(changes);
  }

  private static List<Sum> read(Subject subject) {
    String sql = SUMS.formatted(subject.job().ranks().size(), subject.job().ownsTotals());
    return subject.data().list(Sum.class, sql);
  }

  private static Sides sides(Map<List<String>, Sides> names, Sum sum) {
    return names.computeIfAbsent(
        List.of(sum.api, sum.name), name -> new Sides(new ArrayList<>(), new ArrayList<>()));
  }

  private static CallChange of(String api, String name, Sides sides) {
    Map<String, Double> wasNs = new LinkedHashMap<>();
    sides.before.forEach(sum -> wasNs.put(Objects.toString(sum.site), sum.ns));
    String site =
        sides.after.stream()
            .max(
                Comparator.comparingDouble(
                    sum -> sum.ns - wasNs.getOrDefault(Objects.toString(sum.site), 0.0)))
            .map(Sum::site)
            .orElse(null);
    return new CallChange(
        api,
        site,
        new Change(name, total(sides.before, Sum::ns), total(sides.after, Sum::ns)),
        total(sides.before, Sum::calls),
        total(sides.after, Sum::calls));
  }

  private static double total(List<Sum> sums, ToDoubleFunction<Sum> amount) {
    return sums.stream().mapToDouble(amount).sum();
  }
}
