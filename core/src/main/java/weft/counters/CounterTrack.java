package weft.counters;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weft.catalog.Catalog;
import weft.catalog.Counter;

/** Turns the readings of one counter, in order of time, into increases. */
final class CounterTrack {
  /** Is told of each interval's increase, or of a gauge's level, in the counter's unit. */
  interface Listener {
    void step(long startNs, long endNs, double amount);
  }

  static final double NS_PER_SECOND = 1e9;

  private final Stored stored;
  private final Counter counter;
  private final double scale;
  private final Series series;
  private final PointStatistics points;
  private final List<Listener> listeners = new ArrayList<>();
  private boolean started;
  private long timeNs;
  private long value;
  // Raw steps, unsigned. Those between readings of the same instant wait for the next interval.
  private long increase;
  private long waiting;
  private long measuredNs;
  private int resets;
  private boolean saturated;

  CounterTrack(Device device, Stored stored, Function<Series, Points> receiver) {
    this.stored = stored;
    counter = Catalog.counter(stored.name());
    scale = counter.scale().doubleValue();
    Series.Kind kind = counter.type() == Counter.Type.GAUGE ? Series.Kind.GAUGE : Series.Kind.RATE;
    series =
        new Series(device, stored.name(), kind, counter.unit(), false, counter.meaning(), null);
    points = new PointStatistics(series, receiver.apply(series));
  }

  void listen(Listener listener) {
    listeners.add(listener);
  }

  void read(long nowNs, long raw) {
    long now = counter.unsigned(raw);
    if (series.kind() == Series.Kind.GAUGE) {
      emit(nowNs, nowNs, now * scale, now * scale);
    } else if (started && !(isFull(value) && isFull(now))) {
      advance(nowNs, now);
    }
    saturated |= isFull(now);
    started = true;
    timeNs = nowNs;
    value = now;
  }

  /** Whether a signal should wait for this counter's next interval. */
  boolean hasMore() {
    return started
        ? timeNs < stored.lastNs() && !isFull(value)
        : stored.firstNs() < stored.lastNs();
  }

  Series series() {
    return series;
  }

  BigDecimal last() {
    return series.kind() == Series.Kind.GAUGE
        ? counter.scale().multiply(BigDecimal.valueOf(value))
        : counter.scaled(value);
  }

  BigDecimal increase() {
    return counter.scaled(increase);
  }

  /** Over the time in which the counter could count. */
  @Nullable Double meanRate() {
    return measuredNs == 0 ? null : increase().doubleValue() * NS_PER_SECOND / measuredNs;
  }

  boolean saturated() {
    return saturated;
  }

  int resets() {
    return resets;
  }

  void end() {
    boolean unknown = series.kind() == Series.Kind.GAUGE || (saturated && increase == 0);
    points.end(
        unknown
            ? new SeriesSummary(series, last(), null, null, null, 0, resets, saturated)
            : new SeriesSummary(
                series, last(), increase(), meanRate(), points.peak(), 0, resets, saturated));
  }

  private void advance(long nowNs, long now) {
    long step = stepTo(now);
    increase += step;
    waiting += step;
    if (nowNs > timeNs) {
      double amount = (waiting >= 0 ? waiting : waiting + 0x1p64) * scale;
      waiting = 0;
      measuredNs += nowNs - timeNs;
      emit(timeNs, nowNs, amount, amount * NS_PER_SECOND / (nowNs - timeNs));
    }
  }

  private long stepTo(long now) {
    if (Long.compareUnsigned(now, value) >= 0) {
      return now - value;
    }
    if (counter.wrapsBetween(value, now)) {
      return (now - value) & counter.allOnes();
    }
    if (!stored.name().startsWith(Catalog.JOB_SUM)) {
      resets++;
    }
    return now;
  }

  private void emit(long startNs, long endNs, double amount, double point) {
    points.add(startNs, endNs, point, 1);
    for (Listener listener : listeners) {
      listener.step(startNs, endNs, amount);
    }
  }

  /** A counter that was ever above its narrow limit is a wide one. */
  private boolean isFull(long reading) {
    return counter.type() == Counter.Type.SATURATES
        && (reading == -1 || (reading == counter.allOnes() && reading == stored.highest()));
  }
}
