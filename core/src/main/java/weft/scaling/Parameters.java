package weft.scaling;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The parameters of a study, by the part that they play in its models.
 *
 * @param modelled those that vary; if none does, the one that should
 * @param fixed those that have one value throughout
 * @param tied for each that only follows another, as in n = 100 p, that other one
 * @param largest the largest value of each modelled parameter
 */
public record Parameters(
    List<String> modelled, Point fixed, Map<String, String> tied, Point largest) {

  /** Of two parameters that change together, one of {@code preferred} stays, or else p. */
  static Parameters of(Collection<Point> points, Set<String> preferred) {
    Map<String, TreeSet<Double>> values = new LinkedHashMap<>();
    for (Point point : points) {
      point.values().forEach((k, v) -> values.computeIfAbsent(k, key -> new TreeSet<>()).add(v));
    }
    List<String> byPreference = new ArrayList<>(values.keySet());
    byPreference.sort(
        Comparator.comparing((String name) -> !preferred.contains(name))
            .thenComparing(name -> !name.equals(Point.RANKS)));
    List<String> kept = new ArrayList<>();
    Map<String, String> tied = new LinkedHashMap<>();
    for (String name : byPreference) {
      if (values.getOrDefault(name, new TreeSet<>()).size() > 1) {
        kept.stream()
            .filter(other -> changeTogether(points, name, other))
            .findFirst()
            .ifPresentOrElse(other -> tied.put(name, other), () -> kept.add(name));
      }
    }
    if (kept.isEmpty()) {
      byPreference.stream().limit(1).forEach(kept::add);
    }
    Map<String, Double> fixed = new LinkedHashMap<>();
    Map<String, Double> largest = new LinkedHashMap<>();
    values.forEach(
        (name, seen) -> {
          if (!tied.containsKey(name)) {
            (kept.contains(name) ? largest : fixed).put(name, seen.last());
          }
        });
    return new Parameters(
        List.copyOf(largest.keySet()), new Point(fixed), tied, new Point(largest));
  }

  private static boolean changeTogether(Collection<Point> points, String a, String b) {
    if (points.stream().anyMatch(each -> each.names().contains(a) != each.names().contains(b))) {
      return false;
    }
    List<List<Double>> pairs =
        points.stream()
            .filter(point -> point.names().contains(a))
            .map(point -> point.coordinates(List.of(a, b)))
            .distinct()
            .toList();
    return pairs.stream().map(pair -> pair.get(0)).distinct().count() == pairs.size()
        && pairs.stream().map(pair -> pair.get(1)).distinct().count() == pairs.size();
  }

  /** The parameter that stands for the scale: p, or else the first. */
  public String scale() {
    return scaleAmong(modelled);
  }

  static String scaleAmong(List<String> names) {
    return names.contains(Point.RANKS) ? Point.RANKS : names.get(0);
  }

  /**
   * The point under the study's own names: letter case may differ, and p may stand for the scale.
   */
  public Point spelled(Point point) {
    Map<String, Double> values = new LinkedHashMap<>();
    point
        .values()
        .forEach(
            (name, value) -> {
              String own = ownName(name);
              values.put(
                  point.names().contains(own) || values.containsKey(own) ? name : own, value);
            });
    return new Point(values);
  }

  private String ownName(String name) {
    return has(name)
        ? name
        : Stream.of(modelled, fixed.names(), tied.keySet())
            .flatMap(Collection::stream)
            .filter(name::equalsIgnoreCase)
            .findFirst()
            .orElse(name.equals(Point.RANKS) ? scale() : name);
  }

  private boolean has(String name) {
    return modelled.contains(name) || fixed.names().contains(name) || tied.containsKey(name);
  }

  /** Why nothing can be predicted at a point, as a message for the user. */
  public Optional<String> objectionTo(Point point) {
    for (String name : point.names()) {
      if (!has(name)) {
        return Optional.of(
            "the study has no parameter %s; it varies %s"
                .formatted(name, String.join(", ", modelled)));
      }
    }
    List<String> missing = modelled.stream().filter(n -> !point.names().contains(n)).toList();
    if (!missing.isEmpty()) {
      return Optional.of(
          "the study varies %s, so give that too, as in %s"
              .formatted(String.join(" and ", missing), largest.with(point)));
    }
    return modelled.stream()
        .filter(name -> point.get(name) <= 0)
        .findFirst()
        .map(name -> name + " must be above 0, since models take its logarithm and its powers");
  }

  /** The values in a point that no model can take into account. */
  public List<String> ignoredIn(Point point) {
    List<String> ignored = new ArrayList<>();
    for (String name : point.names()) {
      if (fixed.names().contains(name) && fixed.get(name) != point.get(name)) {
        ignored.add(
            "%s is %s in all measurements, so the predictions hold for that value only"
                .formatted(name, Point.text(fixed.get(name))));
      } else if (tied.containsKey(name)) {
        ignored.add(
            "%s always changes with %s, so the predictions assume that it goes on doing so"
                .formatted(name, tied.get(name)));
      }
    }
    return ignored;
  }
}
