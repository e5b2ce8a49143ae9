package weft.interference;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weft.scenario.Job;
import weft.scenario.Miniature;
import weft.scenario.Scenario;
import weft.scenario.Trials;
import weft.table.SlowdownRow;
import weft.units.Human;

/** Finds a variant's threshold, starts the trials of its intervals, and turns them into a curve. */
final class CurveTrials {
  /** The threshold hardly depends on where the clients are. */
  static final int SEARCH_SEEDS = 2;

  private final Variant variant;
  private final Miniature miniature;
  private final boolean hasIo;
  private final Saturation saturation;
  private final long longestNs;
  private final @Nullable Long thresholdNs;
  private final @Nullable Long estimateNs;
  private final Map<Long, Point> points = new LinkedHashMap<>();

  /** Waits for the threshold. */
  CurveTrials(Variant variant, Trials trials, List<Long> seeds) {
    this.variant = variant;
    miniature = Miniature.of(variant.scenario());
    hasIo = Intervals.of(variant.scenario()).isPresent();
    List<Long> few = seeds.subList(0, Math.min(SEARCH_SEEDS, seeds.size()));
    saturation = hasIo ? Saturation.find(variant.scenario(), trials, few) : new Saturation(1, null);
    longestNs =
        Sampling.longestIntervalNs(miniature.scenario(), saturation.roundNs() / miniature.scale());
    thresholdNs = saturation.thresholdNs();
    estimateNs = hasIo ? new ClosedForm(variant.scenario()).thresholdNs() : null;
  }

  /** With no intervals given, it takes some around the threshold. */
  void start(List<Long> givenNs, Trials trials, List<Long> seeds) {
    for (long intervalNs : intervals(givenNs)) {
      long smallNs = intervalNs / miniature.scale();
      Scenario scenario = Intervals.set(miniature.scenario(), Math.min(smallNs, longestNs));
      Scenario windowed = scenario.withWindow(Sampling.window(scenario, longestNs));
      double busyShare = smallNs > longestNs ? busyShare(smallNs) : 1;
      points.put(intervalNs, Point.start(windowed, busyShare, trials, seeds));
    }
  }

  /** Waits for the trials. */
  Curve finish() {
    List<SlowdownRow> rows = new ArrayList<>();
    for (int job = 0; job < variant.scenario().jobs().size(); job++) {
      for (Map.Entry<Long, Point> point : points.entrySet()) {
        rows.add(row(job, point.getKey(), point.getValue()));
      }
    }
    List<String> remarks = remarks(rows).stream().distinct().map(variant::about).toList();
    return new Curve(variant.name(), thresholdNs, estimateNs, List.copyOf(rows), remarks);
  }

  private List<Long> intervals(List<Long> givenNs) {
    OptionalLong ownNs = Intervals.of(variant.scenario());
    if (ownNs.isEmpty()) {
      return List.of(0L);
    }
    long centreNs = thresholdNs == null ? saturation.roundNs() : thresholdNs;
    return givenNs.isEmpty()
        ? Intervals.around((double) centreNs, ownNs.getAsLong())
        : givenNs.stream().distinct().sorted().toList();
  }

  /** A request's own time adds to a pause, but not to the period of a checkpoint. */
  private double busyShare(long intervalNs) {
    double requestNs = new ClosedForm(miniature.scenario()).timeBeyondIntervalNs();
    return (longestNs + requestNs) / (intervalNs + requestNs);
  }

  private SlowdownRow row(int index, long intervalNs, Point point) {
    Job job = variant.scenario().jobs().get(index);
    List<Times> alones = point.aloneTimes(index);
    List<Times> togethers = point.togetherTimes(index);
    Times alone = Times.pooled(alones.stream());
    Times together = Times.pooled(togethers.stream());
    DoubleSummaryStatistics bySeed =
        IntStream.range(0, alones.size())
            .mapToDouble(seed -> togethers.get(seed).meanNs() / alones.get(seed).meanNs())
            .filter(Double::isFinite)
            .summaryStatistics();
    long scale = job.pattern().isIo() ? miniature.scale() : 1;
    return new SlowdownRow(
        variant.name(),
        job.name(),
        job.pattern().isIo(),
        job.nodes(),
        job.sizeBytes(),
        hasIo ? intervalNs : null,
        alone.meanNs() * scale,
        together.meanNs() * scale,
        together.meanNs() / alone.meanNs(),
        together.quantileNs(0.5) / alone.quantileNs(0.5),
        together.quantileNs(0.99) / alone.quantileNs(0.99),
        bySeed.getCount() < 2 ? null : (bySeed.getMax() - bySeed.getMin()) / bySeed.getAverage(),
        together.bytesPerSecond() / togethers.size(),
        thresholdNs,
        estimateNs);
  }

  private List<String> remarks(List<SlowdownRow> rows) {
    List<String> remarks = new ArrayList<>();
    if (miniature.scale() > 1) {
      remarks.add(
          "I/O requests and intervals are simulated at 1/%s of their length, at the same load"
              .formatted(Human.count(miniature.scale())));
    }
    if (points.values().stream().anyMatch(point -> point.busyShare() < 1)) {
      remarks.add(
          "an I/O interval over %s is simulated for that long, and the rest counts as free of I/O"
              .formatted(Human.seconds(longestNs / 1e9 * miniature.scale())));
    }
    points.values().forEach(point -> remarks.addAll(Sampling.doubts(point.scenario())));
    rows.stream()
        .filter(row -> Double.isNaN(row.slowdown()))
        .forEach(
            row ->
                remarks.add(
                    row.job() + " had no operation to measure at some points; lengthen duration"));
    return remarks;
  }
}
