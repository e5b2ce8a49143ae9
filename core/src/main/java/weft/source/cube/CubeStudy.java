package weft.source.cube;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import weft.WeftException;
import weft.source.InputFile;
import weft.source.StudyPoint;
import weft.units.Human;

/** The profiles of one study, each at the point that its folder is named for. */
final class CubeStudy {
  private static final String NAMING = "name each folder like app.p64.size25.r1";

  private final List<InputFile> files;
  private final Consumer<String> warnings;
  private final List<String> damaged = new ArrayList<>();
  private final Set<String> unreadMetrics = new TreeSet<>();

  CubeStudy(List<InputFile> files, Consumer<String> warnings) {
    this.files = files;
    this.warnings = warnings;
  }

  /** Gives the cells of each readable profile, with the points in rising order. */
  <T> void read(
      BiFunction<Anchor.Metric, double[], T> keep,
      BiConsumer<StudyPoint, List<CubeFile.Cell<T>>> profiles) {
    byPoint()
        .forEach(
            (point, repetitions) -> {
              for (InputFile file : repetitions) {
                try {
                  CubeFile cube = CubeFile.open(file);
                  profiles.accept(point, cube.cells(keep));
                  unreadMetrics.addAll(cube.unreadMetrics());
                } catch (IOException e) {
                  skip(file, e);
                }
              }
            });
    if (damaged.size() == files.size()) {
      throw new WeftException("cannot read the CUBE profile " + damaged.get(0));
    }
    if (!damaged.isEmpty()) {
      warnings.accept(
          "skipped %s, such as %s"
              .formatted(Human.count(damaged.size(), "damaged CUBE profile"), damaged.get(0)));
    }
    if (!unreadMetrics.isEmpty()) {
      warnings.accept(
          "skipped CUBE metrics that are not plain numbers: " + String.join(", ", unreadMetrics));
    }
  }

  private void skip(InputFile file, IOException cause) {
    String reason = cause.getMessage() == null ? "it is cut off" : cause.getMessage();
    damaged.add(file.name() + ": " + reason);
  }

  private SortedMap<StudyPoint, List<InputFile>> byPoint() {
    boolean named = files.stream().anyMatch(file -> FolderName.of(file).point().isPresent());
    Map<InputFile, StudyPoint> points = named ? fromNames() : fromProcesses();
    int[] varying = varying(List.copyOf(points.values()));
    SortedMap<StudyPoint, List<InputFile>> sorted =
        new TreeMap<>(
            Comparator.comparing(p -> p.values().toArray(Double[]::new), Arrays::compare));
    points.forEach(
        (file, point) ->
            sorted.computeIfAbsent(select(point, varying), key -> new ArrayList<>()).add(file));
    return sorted;
  }

  private Map<InputFile, StudyPoint> fromNames() {
    Map<InputFile, StudyPoint> points = new LinkedHashMap<>();
    List<String> names = List.of();
    for (InputFile file : files) {
      StudyPoint point =
          FolderName.of(file)
              .point()
              .orElseThrow(
                  () -> new WeftException(file.name() + ": its folder names no point; " + NAMING));
      if (!points.isEmpty() && !point.names().equals(names)) {
        throw new WeftException(
            "%s: its folder has the parameters %s, but others have %s; give all the same, in one order"
                .formatted(file.name(), point.names(), names));
      }
      names = point.names();
      points.put(file, point);
    }
    List<String> prefixes =
        files.stream().map(file -> FolderName.of(file).prefix()).distinct().toList();
    if (prefixes.size() > 1) {
      warnings.accept(
          "CUBE folders that start with '%s' and '%s' count as one study, since parameters follow the first dot; %s"
              .formatted(prefixes.get(0), prefixes.get(1), NAMING));
    }
    return points;
  }

  private Map<InputFile, StudyPoint> fromProcesses() {
    Map<InputFile, StudyPoint> points = new LinkedHashMap<>();
    for (InputFile file : files) {
      try {
        double processes = CubeFile.open(file).processes();
        points.put(file, new StudyPoint(List.of("p"), List.of(processes)));
      } catch (IOException e) {
        skip(file, e);
      }
    }
    if (Set.copyOf(points.values()).size() < points.size()) {
      warnings.accept(
          "CUBE profiles with equally many processes count as repetitions; if they are not, "
              + NAMING);
    }
    return points;
  }

  /** The parameters that differ between points, or all of them if there is one point. */
  private static int[] varying(List<StudyPoint> points) {
    int count = points.isEmpty() ? 0 : points.get(0).names().size();
    int[] varying =
        IntStream.range(0, count)
            .filter(i -> points.stream().map(p -> p.values().get(i)).distinct().count() > 1)
            .toArray();
    return varying.length > 0 ? varying : IntStream.range(0, count).toArray();
  }

  private static StudyPoint select(StudyPoint point, int[] kept) {
    return new StudyPoint(
        Arrays.stream(kept).mapToObj(point.names()::get).toList(),
        Arrays.stream(kept).mapToObj(point.values()::get).toList());
  }
}
