package weft.diagnose.network;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weft.counters.Series;
import weft.diagnose.rule.Subject;

/** What the counters say of the fabric while transfers were slow. */
final class CongestionSigns {
  /** A signal that is always on says nothing about a stretch. */
  private static final double LEAST_RISE = 2;

  /** Round trips grow with a host's load too, but not to this. */
  private static final double LEAST_RTT_S = 1e-3;

  private static final double LEAST_PAUSE_SHARE = 0.02;
  private static final double LEAST_RESENT_SHARE = 0.001;

  /** A tick lasts a nanosecond or more, so this is 0.2% of the time at the least. */
  static final double LEAST_TICKS_PER_S = 2e6;

  private static final double LEAST_NOTICES_PER_S = 100;

  private record Sign(String signal, double least, String sentence) {}

  private static final List<Sign> OF_ADAPTERS =
      List.of(
          new Sign(
              Readings.SENDER_PAUSED,
              LEAST_PAUSE_SHARE,
              "The switch paused %s for %s of that time"),
          new Sign(
              Readings.TRANSMIT_WAIT,
              LEAST_TICKS_PER_S,
              "The port %s counted ticks of waiting to send at %s"),
          new Sign(
              "congestion_notices", LEAST_NOTICES_PER_S, "Congestion notices reached %s at %s"));

  private static final List<Sign> OF_TCP =
      List.of(
          new Sign("tcp_rtt", LEAST_RTT_S, "TCP round trips from %s took %s"),
          new Sign(
              "tcp_retransmit_share",
              LEAST_RESENT_SHARE,
              "Of the segments of %s, %s were sent again"));

  private CongestionSigns() {}

  /** A sentence for each signal that rose; empty if none did. */
  static String during(Subject subject, Slowdown slowdown) {
    // Within one host, TCP's signals are those of other programs or of the loopback.
    Stream<Sign> signs =
        Stream.concat(
            OF_ADAPTERS.stream(), Transfers.onOneHost(subject) ? Stream.empty() : OF_TCP.stream());
    return signs
        .flatMap(sign -> describe(subject, slowdown, sign).stream())
        .collect(Collectors.joining(" "));
  }

  private static Optional<String> describe(Subject subject, Slowdown slowdown, Sign sign) {
    return Readings.of(subject).own(sign.signal).stream()
        .sorted(Comparator.comparingDouble(one -> -one.curve().mean(slowdown.during())))
        .map(reading -> describe(subject, slowdown, sign, reading))
        .flatMap(Optional::stream)
        .findFirst();
  }

  private static Optional<String> describe(
      Subject subject, Slowdown slowdown, Sign sign, Reading reading) {
    Series series = reading.series();
    double then = reading.curve().mean(slowdown.during());
    // A gauge is read seldom, and lags: it may have no reading of a quiet time but its lowest.
    boolean gauge = series.kind() == Series.Kind.GAUGE;
    Stretches rest = slowdown.during().restOf(subject.job().range());
    double otherwise = gauge ? reading.curve().least() : reading.curve().mean(rest);
    boolean contrasts = slowdown.basis() == Slowdown.Basis.QUIET_TIMES;
    if (then < Math.max(sign.least, contrasts ? LEAST_RISE * otherwise : 0)) {
      return Optional.empty();
    }
    String against =
        ", against " + series.readable(otherwise) + (gauge ? " at best" : " otherwise");
    return Optional.of(
        sign.sentence.formatted(gauge ? reading.host() : reading.where(), series.readable(then))
            + (contrasts ? against : "")
            + ".");
  }
}
