package weft.counters;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weft.catalog.Signal;
import weft.catalog.Signal.Form;
import weft.catalog.Signals;
import weft.catalog.Unit;

/**
 * Derives one signal of a device. The counters of a sweep have stamps of their own, so a point is
 * made when each has had a new reading, from each one's rate over its own interval.
 */
final class SignalTrack {
  /** A counter, and what it has counted since the last point. */
  private static final class Term {
    final CounterTrack counter;
    double amount;
    long durationNs;

    Term(CounterTrack counter) {
      this.counter = counter;
    }
  }

  private final Form form;
  private final Series series;
  private final PointStatistics points;
  private final List<Term> terms = new ArrayList<>();
  private final List<Term> counters;
  private final List<Term> divisors;
  // What the counters' rate is divided by, unless there are divisors.
  private final double fullRate;
  private long startNs = Long.MAX_VALUE;
  private long endNs;
  private long emittedNs = Long.MIN_VALUE;

  SignalTrack(
      Device device,
      Signal signal,
      Map<String, CounterTrack> tracks,
      Function<Series, Points> receiver) {
    form = signal.form();
    series =
        new Series(
            device,
            signal.name(),
            kindOf(form),
            signal.unit(),
            true,
            signal.meaning(),
            signal.threshold());
    points = new PointStatistics(series, receiver.apply(series));
    counters = follow(signal.counters(), tracks);
    divisors = follow(signal.divisors(), tracks);
    boolean inCycles = counters.get(0).counter.series().unit() == Unit.CYCLES;
    fullRate = form == Form.TIME_SHARE && inCycles ? Signals.clockHz(device.cassiniVersion()) : 1;
  }

  void end() {
    if (terms.stream().anyMatch(term -> term.durationNs > 0)) {
      emit();
    }
    boolean saturated = terms.stream().anyMatch(term -> term.counter.saturated());
    BigDecimal increase = sum(counters, CounterTrack::increase);
    boolean unknown = saturated && increase.signum() == 0;
    Double mean = unknown ? null : mean();
    BigDecimal total =
        switch (series.kind()) {
          case RATE -> unknown ? null : increase;
          case RATIO -> decimal(mean);
          case GAUGE -> null;
        };
    points.end(
        new SeriesSummary(
            series,
            form == Form.RATE ? sum(counters, CounterTrack::last) : decimal(points.last()),
            total,
            mean,
            unknown ? null : points.peak(),
            points.shareAbove(),
            terms.stream().mapToInt(term -> term.counter.resets()).max().orElse(0),
            saturated));
  }

  private @Nullable Double mean() {
    if (form == Form.LEVEL) {
      return points.mean();
    }
    if (form == Form.RATIO) {
      double divisor = sum(divisors, CounterTrack::increase).doubleValue();
      return divisor == 0 ? null : sum(counters, CounterTrack::increase).doubleValue() / divisor;
    }
    Double sum = null;
    for (Term term : counters) {
      Double rate = term.counter.meanRate();
      if (rate != null) {
        sum = (sum == null ? 0 : sum) + rate / fullRate;
      }
    }
    return sum;
  }

  private List<Term> follow(List<String> names, Map<String, CounterTrack> tracks) {
    List<Term> found = new ArrayList<>();
    for (String name : names) {
      CounterTrack track = tracks.get(name);
      if (track != null) {
        Term term = new Term(track);
        track.listen((fromNs, toNs, amount) -> step(term, fromNs, toNs, amount));
        found.add(term);
      }
    }
    terms.addAll(found);
    return found;
  }

  private void step(Term term, long fromNs, long toNs, double amount) {
    if (form == Form.LEVEL) {
      points.add(fromNs, toNs, amount, 1);
      return;
    }
    term.amount += amount;
    term.durationNs += toNs - fromNs;
    startNs = Math.min(startNs, fromNs);
    endNs = toNs;
    for (Term other : terms) {
      if (other.durationNs == 0 && other.counter.hasMore()) {
        return;
      }
    }
    emit();
  }

  private void emit() {
    long fromNs = Math.max(startNs, emittedNs);
    if (endNs <= fromNs) {
      return;
    }
    double divisor = form == Form.RATIO ? rate(divisors) : fullRate;
    if (divisor > 0) {
      points.add(fromNs, endNs, rate(counters) / divisor, divisor * (endNs - fromNs));
    }
    emittedNs = endNs;
    startNs = Long.MAX_VALUE;
    for (Term term : terms) {
      term.amount = 0;
      term.durationNs = 0;
    }
  }

  private static double rate(List<Term> terms) {
    double sum = 0;
    for (Term term : terms) {
      sum += term.durationNs == 0 ? 0 : term.amount * CounterTrack.NS_PER_SECOND / term.durationNs;
    }
    return sum;
  }

  private static BigDecimal sum(List<Term> terms, Function<CounterTrack, BigDecimal> part) {
    return terms.stream()
        .map(term -> part.apply(term.counter))
        .reduce(BigDecimal.ZERO, BigDecimal::add);
  }

  private static @Nullable BigDecimal decimal(@Nullable Double value) {
    return value == null ? null : BigDecimal.valueOf(value);
  }

  private static Series.Kind kindOf(Form form) {
    return switch (form) {
      case RATE -> Series.Kind.RATE;
      case RATIO, TIME_SHARE -> Series.Kind.RATIO;
      case LEVEL -> Series.Kind.GAUGE;
    };
  }
}
