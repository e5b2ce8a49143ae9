package weft.scaling;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import weft.fit.Measurement;
import weft.fit.Series;

/** The series whose sum is a job's I/O time, and those whose sum is its remaining time. */
record TimeSplit(List<Measured> io, List<Measured> rest) {
  private static final SeriesName REST = new SeriesName("remaining", SeriesName.TIME);
  private static final Set<String> WALL_NAMES =
      Set.of("wall", "walltime", "wall_time", "wall time", "total", "runtime", "elapsed");

  /** Empty unless the study has both kinds of time, in a form that can be compared. */
  static Optional<TimeSplit> of(Study study, List<String> ioPatterns) {
    List<Measured> times =
        study.allSeries().stream()
            .filter(each -> isTime(each.name().metric()))
            .filter(each -> each.series().parameters().contains(study.parameters().scale()))
            .toList();
    Optional<Measured> wall = times.stream().filter(TimeSplit::isWall).findFirst();
    List<Measured> calls = times.stream().filter(each -> !isWall(each)).toList();
    List<Measured> io = ioPatterns.isEmpty() ? ioByName(calls) : matching(calls, ioPatterns);
    if (io.isEmpty()) {
      return Optional.empty();
    }
    if (wall.isPresent()) {
      return io.get(0).reduce() == Reduce.SUM
          ? Optional.empty()
          : remainder(wall.get(), io).map(rest -> new TimeSplit(io, List.of(rest)));
    }
    // Without a wall time, the calls of a profile say nothing of the time between them.
    Set<SeriesName> ioNames = Set.copyOf(io.stream().map(Measured::name).toList());
    List<Measured> rest =
        calls.stream()
            .filter(each -> each.reduce() == null && !ioNames.contains(each.name()))
            .filter(each -> !ioPatterns.isEmpty() || IoCalls.layerOf(each.name()).isEmpty())
            .filter(each -> !each.name().root().equals(Capture.STRACE))
            .toList();
    return rest.isEmpty() ? Optional.empty() : Optional.of(new TimeSplit(io, rest));
  }

  static boolean isTime(String metric) {
    return Set.of(SeriesName.TIME, "time_s", "seconds", "runtime", "<default>", "")
        .contains(metric.toLowerCase(Locale.ROOT));
  }

  static boolean isWall(Measured measured) {
    return WALL_NAMES.contains(measured.name().callpath().toLowerCase(Locale.ROOT));
  }

  private static List<Measured> matching(List<Measured> calls, List<String> patterns) {
    Predicate<String> isIo = Globs.ofCallpaths(patterns);
    return calls.stream().filter(each -> isIo.test(each.name().callpath())).toList();
  }

  /** The total if there is one, or else the calls of the highest layer. */
  private static List<Measured> ioByName(List<Measured> calls) {
    List<Measured> total = calls.stream().filter(c -> c.name().equals(SeriesName.IO)).toList();
    if (!total.isEmpty()) {
      return total;
    }
    Map<IoCalls.Layer, List<Measured>> layers = new HashMap<>();
    for (Measured call : calls) {
      IoCalls.layerOf(call.name())
          .ifPresent(layer -> layers.computeIfAbsent(layer, key -> new ArrayList<>()).add(call));
    }
    return layers.entrySet().stream()
        .min(Comparator.comparing(Map.Entry::getKey))
        .map(Map.Entry::getValue)
        .orElse(List.of());
  }

  /** The wall time less the I/O, at the points where all are known. */
  private static Optional<Measured> remainder(Measured wall, List<Measured> io) {
    List<Measurement> left = wall.series().measurements();
    for (Measured part : io) {
      Map<List<Double>, Measurement> byPoint = new HashMap<>();
      part.series().measurements().forEach(each -> byPoint.put(each.point(), each));
      List<Measurement> less = new ArrayList<>();
      for (Measurement whole : left) {
        Measurement taken = byPoint.get(whole.point());
        if (taken != null) {
          less.add(minus(whole, taken));
        }
      }
      left = less;
    }
    return left.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Measured(REST, null, false, new Series(wall.series().parameters(), left)));
  }

  /** Never negative, although the I/O of several threads can exceed the wall time. */
  private static Measurement minus(Measurement whole, Measurement part) {
    boolean paired = whole.values().size() == part.values().size();
    double mean = part.mean();
    return new Measurement(
        whole.point(),
        IntStream.range(0, whole.values().size())
            .mapToObj(i -> whole.values().get(i) - (paired ? part.values().get(i) : mean))
            .map(value -> Math.max(0, value))
            .toList());
  }
}
