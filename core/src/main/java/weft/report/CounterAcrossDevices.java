package weft.report;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weft.catalog.Threshold;
import weft.counters.Series;
import weft.counters.SeriesSummary;

/** One counter or signal on all devices: their mean, and the series of the highest among them. */
final class CounterAcrossDevices {
  /** Rows of a heat map, each still three pixels high. */
  private static final int MAX_DEVICES = 128;

  /**
   * What the page gets.
   *
   * @param unit of the series, the threshold and the peak
   * @param total the increase on all devices; null for a gauge or a ratio
   * @param devices those that are kept, highest mean first
   * @param mean over all {@code deviceCount} devices; for signals only
   */
  record Metric(
      String name,
      String meaning,
      String unit,
      @Nullable Double threshold,
      @Nullable BigDecimal total,
      double peak,
      String peakOn,
      int deviceCount,
      List<OnDevice> devices,
      @Nullable Steps mean) {}

  record OnDevice(String host, String name, double mean, Steps steps) {
    /** About the bytes that it adds to the page. */
    long size() {
      return 80L + host.length() + name.length() + 12L * steps.values().length;
    }
  }

  private final Series series;
  private final double[] sums;
  private final int[] counts;
  private final PriorityQueue<OnDevice> kept =
      new PriorityQueue<>(Comparator.comparingDouble(OnDevice::mean));
  private double highestDropped = Double.NEGATIVE_INFINITY;
  private long size;
  private int deviceCount;
  private boolean idle = true;
  private @Nullable BigDecimal total;
  private double peak = Double.NEGATIVE_INFINITY;
  private String peakOn = "";

  CounterAcrossDevices(Series series, TimeBins bins) {
    this.series = series;
    sums = new double[series.signal() ? bins.count() : 0];
    counts = new int[sums.length];
  }

  void add(String host, SeriesSummary summary, double[] byBin) {
    deviceCount++;
    idle &= summary.idle();
    if (series.kind() == Series.Kind.RATE && summary.total() != null) {
      total = summary.total().add(Objects.requireNonNullElse(total, BigDecimal.ZERO));
    }
    if (Arrays.stream(byBin).allMatch(Double::isNaN)) {
      return;
    }
    String device = summary.series().device().name();
    double ownPeak =
        Objects.requireNonNullElseGet(
            summary.peak(), () -> Arrays.stream(byBin).filter(Double::isFinite).max().orElse(0));
    if (ownPeak > peak) {
      peak = ownPeak;
      peakOn = host + " " + device;
    }
    addToMean(byBin);
    double mean =
        Objects.requireNonNullElseGet(
            summary.mean(),
            () -> Arrays.stream(byBin).filter(Double::isFinite).average().orElse(0));
    if (mean > highestDropped) {
      keep(new OnDevice(host, device, mean, Steps.of(byBin)));
    }
  }

  /** Of the kept series, in bytes. */
  long size() {
    return size;
  }

  void dropLowest() {
    OnDevice dropped = kept.remove();
    size -= dropped.size();
    highestDropped = dropped.mean();
  }

  boolean isSignal() {
    return series.signal();
  }

  /** Whether it was zero on every device. */
  boolean isIdle() {
    return idle;
  }

  /** False if it has no value at any time, as a counter that was read once or is saturated. */
  boolean isKnown() {
    return Double.isFinite(peak);
  }

  Metric metric() {
    Threshold threshold = series.threshold();
    double[] mean = IntStream.range(0, sums.length).mapToDouble(i -> sums[i] / counts[i]).toArray();
    return new Metric(
        series.name(),
        series.meaning(),
        series.pointUnit(),
        threshold == null ? null : threshold.value(),
        total,
        peak,
        peakOn,
        deviceCount,
        kept.stream().sorted(Comparator.comparingDouble(OnDevice::mean).reversed()).toList(),
        isSignal() ? Steps.of(mean) : null);
  }

  private void addToMean(double[] byBin) {
    for (int bin = 0; bin < sums.length; bin++) {
      if (!Double.isNaN(byBin[bin])) {
        sums[bin] += byBin[bin];
        counts[bin]++;
      }
    }
  }

  private void keep(OnDevice device) {
    kept.add(device);
    size += device.size();
    if (kept.size() > MAX_DEVICES) {
      dropLowest();
    }
  }
}
