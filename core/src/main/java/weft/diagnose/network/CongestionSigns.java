package weft.diagnose.network;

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
              "Ticks in which %s waited to send came at %s"),
          new Sign(
              "congestion_notices", LEAST_NOTICES_PER_S, "Congestion notices reached %s at %s"));

  private static final List<Sign> OF_TCP =
      List.of(
          new Sign("tcp_rtt", LEAST_RTT_S, "Round trips of %s took %s"),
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
    Stretches during = slowdown.during();
    Reading reading = Readings.of(subject).highest(sign.signal, during).orElse(null);
    if (reading == null) {
      return Optional.empty();
    }
    boolean contrasts = slowdown.basis() == Slowdown.Basis.QUIET_TIMES;
    double then = reading.curve().mean(during);
    double otherwise = contrasts ? reading.curve().mean(during.restOf(subject.job().range())) : 0;
    if (then < Math.max(sign.least, LEAST_RISE * otherwise)) {
      return Optional.empty();
    }
    Series series = reading.series();
    return Optional.of(
        sign.sentence.formatted(reading.where(), series.readable(then))
            + (contrasts ? ", against " + series.readable(otherwise) + " otherwise." : "."));
  }
}
