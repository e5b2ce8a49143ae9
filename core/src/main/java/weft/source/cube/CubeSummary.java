package weft.source.cube;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.source.InputFile;
import weft.source.Statistics;
import weft.source.StudyPoint;
import weft.source.StudySink;
import weft.units.Human;

/**
 * A study's CUBE profiles as Extra-P sees them: statistics over all locations and repetitions of a
 * point, on the call tree that all points share.
 */
public final class CubeSummary {
  private static final Pattern PROFILE = Pattern.compile("[^.].*\\.cubex(\\.(gz|zst|xz))?");
  // Medians need all the values of a point at once.
  private static final long MAX_HELD_VALUES = 20_000_000;

  /** Which values of a call path stand for a profile. */
  public enum Scaling {
    /** Those of all locations. */
    WEAK,
    /** Those that are not zero, which leaves out threads that never got there. */
    WEAK_THREADED,
    /** Their sum. */
    STRONG
  }

  private final Scaling scaling;
  private final Map<Series, Map<StudyPoint, Statistics>> series = new LinkedHashMap<>();
  private final Map<Series, DoubleArrayList> held = new LinkedHashMap<>();
  private @Nullable StudyPoint heldPoint;
  private long heldValues;
  private long newValues;
  private int points;

  private CubeSummary(Scaling scaling) {
    this.scaling = scaling;
  }

  /** Reads the profiles that lie one folder below {@code study}. */
  public static void read(Path study, Scaling scaling, StudySink sink) {
    List<InputFile> files = profilesIn(study);
    if (files.isEmpty()) {
      throw new WeftException(
          study + " has no CUBE profiles; name the folder that holds app.p64.r1/profile.cubex");
    }
    CubeSummary summary = new CubeSummary(scaling);
    new CubeStudy(files, sink::warn).read(summary::select, summary::add);
    summary.endPoint();
    summary.mergeIntoCallers(sink);
    summary.series.forEach(
        (key, values) ->
            values.forEach((point, value) -> sink.add(point, key.callpath(), key.metric(), value)));
  }

  private static List<InputFile> profilesIn(Path study) {
    try (Stream<Path> paths = Files.walk(study, 2, FileVisitOption.FOLLOW_LINKS)) {
      return paths
          .filter(path -> study.relativize(path).getNameCount() == 2 && Files.isRegularFile(path))
          .filter(path -> PROFILE.matcher(String.valueOf(path.getFileName())).matches())
          .sorted()
          .map(InputFile::new)
          .toList();
    } catch (IOException e) {
      throw WeftException.cannot("read", study, e);
    } catch (UncheckedIOException e) {
      throw WeftException.cannot("read", study, Objects.requireNonNull(e.getCause()));
    }
  }

  private double[] select(Anchor.Metric metric, double[] values) {
    double[] selected =
        switch (scaling) {
          case WEAK -> values;
          case WEAK_THREADED ->
              Arrays.stream(values).allMatch(value -> value == 0)
                  ? values
                  : Arrays.stream(values).filter(value -> value != 0).toArray();
          case STRONG -> new double[] {total(metric, values)};
        };
    newValues += selected.length;
    if (heldValues + newValues > MAX_HELD_VALUES) {
      throw new WeftException(
          "the CUBE profiles of one point have too many values to take medians of; use --scaling strong, or 'weft model'");
    }
    return selected;
  }

  private static double total(Anchor.Metric metric, double[] values) {
    return switch (metric.type()) {
      case "MINDOUBLE" -> Arrays.stream(values).min().orElseThrow();
      case "MAXDOUBLE" -> Arrays.stream(values).max().orElseThrow();
      default -> Arrays.stream(values).sum();
    };
  }

  private void add(StudyPoint point, List<CubeFile.Cell<double[]>> cells) {
    if (!point.equals(heldPoint)) {
      endPoint();
      heldPoint = point;
      points++;
    }
    heldValues += newValues;
    newValues = 0;
    for (var cell : cells) {
      held.computeIfAbsent(Series.of(cell), key -> new DoubleArrayList())
          .addAll(DoubleArrayList.wrap(cell.value()));
    }
  }

  private void endPoint() {
    held.forEach(
        (key, values) ->
            series
                .computeIfAbsent(key, unseen -> new LinkedHashMap<>())
                .put(heldPoint, Statistics.of(values.toDoubleArray())));
    held.clear();
    heldValues = 0;
  }

  /** A call path that some point lacks is added to its nearest caller that all points have. */
  private void mergeIntoCallers(StudySink sink) {
    Map<Series, Map<StudyPoint, Statistics>> partial = new LinkedHashMap<>(series);
    partial.values().removeIf(values -> values.size() == points);
    series.keySet().removeAll(partial.keySet());
    int lost = 0;
    for (var entry : partial.entrySet()) {
      Optional<Series> caller = entry.getKey().caller();
      while (caller.isPresent() && !series.containsKey(caller.get())) {
        caller = caller.get().caller();
      }
      caller
          .map(series::get)
          .ifPresent(
              sums -> entry.getValue().forEach((p, v) -> sums.merge(p, v, CubeSummary::sum)));
      lost += caller.isEmpty() ? 1 : 0;
    }
    if (lost > 0) {
      sink.warn(
          "skipped %s series that some point lacks, with no caller to add them to; 'weft model' keeps them"
              .formatted(Human.count(lost)));
    }
  }

  private static Statistics sum(Statistics a, Statistics b) {
    return new Statistics(
        a.mean() + b.mean(),
        a.median() + b.median(),
        a.minimum() + b.minimum(),
        a.maximum() + b.maximum(),
        Math.hypot(a.deviation(), b.deviation()));
  }
}
