package weft.advise;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import weft.replay.PacedWriters;
import weft.replay.PacedWriters.Outcome;

/**
 * Rates for the programs that wrote beside a recorded job.
 *
 * @param rates the first choice, if there is one, and then the others from fast to slow
 */
public record RateAdvice(List<Rate> rates) {
  /** The share of the allowed loss that is tried. The rest is room for the prediction's error. */
  private static final double ALLOWED = 0.9;

  /**
   * Losses that are shown in any case, since a job that needs bandwidth gains only by deep cuts.
   * With less room than the first, a real link is slow to drain the queue that a hiccup leaves.
   */
  private static final List<Double> DEEP = List.of(0.16, 0.33, 0.5, 0.75);

  /** Rates that differ by less tell the same. */
  private static final double LEAST_STEP = 0.03;

  private static final double DEEPEST = 0.9;

  /** Speedups within this factor are equal, and one below it is none. */
  private static final double NOISE = 1.05;

  private static final MathContext PRINTED = new MathContext(3, RoundingMode.UP);

  /**
   * One rate, and what it should do.
   *
   * @param bytesPerSecond for each writing host
   * @param ioLoss the share of their throughput that the writers lose while they write
   */
  public record Rate(
      long bytesPerSecond,
      double jobSeconds,
      double speedup,
      double ioLoss,
      Choice.Verdict verdict) {
    /** As {@code weft throttle} reads it. */
    public String option() {
      return BigDecimal.valueOf(bytesPerSecond, 6).stripTrailingZeros().toPlainString() + "MB/s";
    }

    private Rate judged(Choice.Verdict chosen) {
      return new Rate(bytesPerSecond, jobSeconds, speedup, ioLoss, chosen);
    }
  }

  public static RateAdvice of(PacedWriters writers, double maxIoLoss) {
    if (!writers.isHarmful()) {
      return new RateAdvice(List.of());
    }
    Outcome before = writers.unchanged();
    List<Rate> rates = new ArrayList<>();
    for (double loss : losses(maxIoLoss)) {
      long rate =
          BigDecimal.valueOf(before.bytesPerSecond() * (1 - loss)).round(PRINTED).longValue();
      Outcome after = writers.at((double) rate);
      double lost = 1 - after.bytesPerSecond() / before.bytesPerSecond();
      double speedup = writers.recordedSeconds() / after.jobSeconds();
      Choice.Verdict verdict =
          lost > maxIoLoss
              ? Choice.Verdict.TOO_COSTLY
              : speedup < NOISE ? Choice.Verdict.NO_GAIN : Choice.Verdict.HELPS;
      rates.add(new Rate(rate, after.jobSeconds(), speedup, lost, verdict));
    }
    return new RateAdvice(ranked(rates));
  }

  public Optional<Rate> first() {
    return rates.stream().filter(rate -> rate.verdict == Choice.Verdict.FIRST).findFirst();
  }

  private static List<Double> losses(double maxIoLoss) {
    List<Double> losses = new ArrayList<>();
    Stream.concat(Stream.of(ALLOWED * Math.min(maxIoLoss, DEEPEST)), DEEP.stream())
        .forEachOrdered(
            loss -> {
              if (losses.stream().allMatch(other -> Math.abs(other - loss) >= LEAST_STEP)) {
                losses.add(loss);
              }
            });
    return losses.stream().sorted().toList();
  }

  /** Of the allowed rates that gain about the most, the fastest costs the writers least. */
  private static List<Rate> ranked(List<Rate> rates) {
    double best =
        rates.stream()
            .filter(rate -> rate.verdict == Choice.Verdict.HELPS)
            .mapToDouble(Rate::speedup)
            .max()
            .orElse(0);
    List<Rate> ranked = new ArrayList<>();
    Choice.Verdict next = Choice.Verdict.FIRST;
    for (Rate rate : rates) {
      boolean good = rate.verdict == Choice.Verdict.HELPS && rate.speedup * NOISE >= best;
      ranked.add(good ? rate.judged(next) : rate);
      next = good ? Choice.Verdict.COSTLIER : next;
    }
    ranked.sort(Comparator.comparing(rate -> rate.verdict != Choice.Verdict.FIRST));
    return List.copyOf(ranked);
  }
}
