package weft.replay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.DoubleFunction;
import java.util.function.Predicate;
import weft.replay.Costs.Path;
import weft.replay.Costs.Style;

/**
 * Finds the latency and bandwidth, within a host and between hosts, at which the replayed transfers
 * take as long as the recorded ones. Short transfers set the latency, and long ones the bandwidth.
 * The run time is no input, so its error says something.
 */
final class Calibration {
  private static final long SHORT_BYTES = 4096;

  /** A program's first few transfers also make its connections, and say little about latency. */
  private static final int LEAST_SAMPLES = 8;

  private static final double MOST_GUESSED_LATENCY_NS = 50_000;
  private static final double USUAL_LATENCY_NS = 1_000;
  private static final double USUAL_LOCAL_BYTES_PER_SECOND = 10e9;
  private static final double LEAST_BYTES_PER_SECOND = 125e3;
  private static final double MOST_BYTES_PER_SECOND = 400e9;

  /** About what Linux lets a socket hold. */
  private static final long SOCKET_BYTES = 3 << 20;

  /** A short transfer that took this many times too long was held up, as by the scheduler. */
  private static final double STALL = 4;

  private static final int MOST_PLAYBACKS = 8;
  private static final double TOLERANCE = 0.005;
  private static final double LARGEST_STEP = 4;

  /** The waiting calls of one path. */
  private record Samples(boolean remote, List<Call> shorts, List<Call> longs) {}

  private final Trace trace;
  private final DoubleFunction<Stage> stages;
  private final TransferTimes recorded;
  private final List<Call> waiting;
  private final Samples local;
  private final Samples remote;
  private final long[] stallsNs;
  private Costs costs;
  private Playback playback;

  /**
   * @param stages gives the recorded case, at a bandwidth between hosts
   * @param counts which calls to learn from
   * @param assumed holds where the trace says nothing
   */
  Calibration(Trace trace, DoubleFunction<Stage> stages, Predicate<Call> counts, Costs assumed) {
    this.trace = trace;
    this.stages = stages;
    recorded = TransferTimes.recorded(trace);
    waiting =
        trace.calls().stream()
            .filter(call -> call.awaited > 0)
            .filter(call -> call.joined.stream().allMatch(each -> each.algorithm() != null))
            .toList();
    local = samples(false, counts);
    remote = samples(true, counts);
    stallsNs = new long[trace.calls().size()];
    costs = guess(assumed);
    playback = fit();
    // No rate is enough if the bytes really moved while the ranks computed.
    if (costs.style() != Style.BACKGROUND && isBoundless(true)) {
      costs = guess(new Costs(assumed.local(), assumed.remote(), 0, Style.BACKGROUND));
      playback = fit();
    }
    for (Samples samples : List.of(local, remote)) {
      if (isBoundless(samples.remote)) {
        // Latency alone explains the long transfers.
        samples.longs.clear();
        double rate = assumed.path(samples.remote).bytesPerSecond();
        costs = costs.with(samples.remote, new Path(costs.path(samples.remote).latencyNs(), rate));
        playback = fit();
      }
    }
  }

  static Costs assumed(Subject subject, double bytesPerSecond) {
    double latencyNs = subject.isSynthetic() ? 0 : USUAL_LATENCY_NS;
    return new Costs(
        new Path(latencyNs, USUAL_LOCAL_BYTES_PER_SECOND),
        new Path(latencyNs, bytesPerSecond),
        0,
        subject.isSynthetic() || subject.isSlingshot()
            ? Style.BACKGROUND
            : subject.usesSockets() ? Style.SOCKETS : Style.IN_CALLS);
  }

  Costs costs() {
    return costs;
  }

  /** Of the recorded case, at these costs. */
  Playback unchanged() {
    return playback;
  }

  Playback play(Stage stage) {
    return new Playback(trace, stage, costs, stallsNs);
  }

  boolean knowsLatency(boolean betweenHosts) {
    return (betweenHosts ? remote : local).shorts.size() >= LEAST_SAMPLES;
  }

  boolean knowsBandwidth(boolean betweenHosts) {
    return !(betweenHosts ? remote : local).longs.isEmpty();
  }

  /** As a share of the mean rank's time. */
  double stalled() {
    double allNs = (double) trace.recordedNs() * trace.spread().ranks();
    return Arrays.stream(stallsNs).sum() / Math.max(1, allNs);
  }

  private Samples samples(boolean betweenHosts, Predicate<Call> counts) {
    List<Call> calls =
        waiting.stream().filter(c -> c.remote == betweenHosts).filter(counts).toList();
    List<Call> longs = calls.stream().filter(call -> call.awaitedBytes > SHORT_BYTES).toList();
    // When a send returns depends on buffers as much as on the wire.
    List<Call> receiving = longs.stream().filter(call -> call.receivesAny).toList();
    return new Samples(
        betweenHosts,
        calls.stream().filter(call -> call.awaitedBytes <= SHORT_BYTES).toList(),
        new ArrayList<>(receiving.isEmpty() ? longs : receiving));
  }

  private boolean isBoundless(boolean betweenHosts) {
    return costs.path(betweenHosts).bytesPerSecond() == MOST_BYTES_PER_SECOND;
  }

  private Costs guess(Costs assumed) {
    Path within = guess(local, assumed.local());
    // The software's share of the latency goes with a job that is spread over hosts.
    Path between = guess(remote, new Path(within.latencyNs(), assumed.remote().bytesPerSecond()));
    return new Costs(within, between, 0, assumed.style());
  }

  private Path guess(Samples samples, Path assumed) {
    double[] latenciesNs =
        waiting.stream()
            .filter(call -> call.remote == samples.remote && call.awaitedBytes <= SHORT_BYTES)
            .filter(call -> call.ownNs == 0)
            .mapToDouble(call -> (double) recorded.of(call) / rounds(call))
            .filter(ns -> ns > 0)
            .sorted()
            .toArray();
    double latencyNs =
        latenciesNs.length == 0 ? assumed.latencyNs() : latenciesNs[latenciesNs.length / 5];
    if (latenciesNs.length < LEAST_SAMPLES) {
      latencyNs = Math.min(latencyNs, MOST_GUESSED_LATENCY_NS);
    }
    double bytes = samples.longs.stream().mapToDouble(call -> (double) call.awaitedBytes).sum();
    double seconds = samples.longs.stream().mapToDouble(recorded::of).sum() / 1e9;
    return new Path(latencyNs, bytes == 0 ? assumed.bytesPerSecond() : bounded(bytes / seconds));
  }

  private Playback fit() {
    Arrays.fill(stallsNs, 0);
    OptionalDouble leadNs = leadNs();
    for (int round = 1; ; round++) {
      double rate = costs.remote().bytesPerSecond();
      long usual = costs.style() == Style.SOCKETS ? SOCKET_BYTES : 0;
      long buffered = leadNs.isPresent() ? (long) (leadNs.getAsDouble() / 1e9 * rate) : usual;
      costs = new Costs(costs.local(), costs.remote(), buffered, costs.style());
      Playback trial = play(stages.apply(rate));
      TransferTimes replayed = TransferTimes.replayed(trace, trial);
      if (round == MOST_PLAYBACKS) {
        return trial;
      }
      long stalledNs = Arrays.stream(stallsNs).sum();
      Costs better =
          costs.with(false, refine(local, replayed)).with(true, refine(remote, replayed));
      long moreNs = Math.abs(Arrays.stream(stallsNs).sum() - stalledNs);
      if (better.equals(costs) && moreNs <= TOLERANCE * trace.recordedNs()) {
        return moreNs == 0 ? trial : play(stages.apply(rate));
      }
      costs = better;
    }
  }

  /** Also marks the stalls. */
  private Path refine(Samples samples, TransferTimes replayed) {
    double wantedNs = 0;
    double gotNs = 0;
    for (Call call : samples.shorts) {
      long wanted = recorded.of(call);
      long got = replayed.of(call);
      boolean stalled =
          wanted > STALL * Math.max((double) got, costs.path(samples.remote).latencyNs());
      stallsNs[call.id] = stalled ? wanted - got : 0;
      wantedNs += stalled ? 0 : (double) wanted;
      gotNs += stalled ? 0 : (double) got;
    }
    Path path = costs.path(samples.remote);
    double slower =
        step(
            samples.longs.stream().mapToDouble(recorded::of).sum(),
            samples.longs.stream().mapToDouble(replayed::of).sum());
    return new Path(
        path.latencyNs() * (knowsLatency(samples.remote) ? step(wantedNs, gotNs) : 1),
        slower == 1 ? path.bytesPerSecond() : bounded(path.bytesPerSecond() / slower));
  }

  /** The median time by which a long send returned before a receiver that was waiting for it. */
  private OptionalDouble leadNs() {
    double[] leadsNs =
        trace.messages().stream()
            .filter(message -> message.protocol == Message.Protocol.RENDEZVOUS)
            .filter(message -> trace.spread().apart(message.from, message.to))
            .mapToDouble(Calibration::leadNs)
            .filter(lead -> !Double.isNaN(lead))
            .sorted()
            .toArray();
    return Arrays.stream(leadsNs).skip(leadsNs.length / 2).findFirst();
  }

  private static double leadNs(Message message) {
    Call send = message.sendDone;
    Call receive = message.receiveDone;
    return send == null
            || receive == null
            || send.awaited > 1
            || receive.awaited > 1
            || receive.startNs > send.endNs
        ? Double.NaN
        : (double) Math.max(0, receive.endNs - send.endNs);
  }

  private static int rounds(Call call) {
    return call.joined.stream().mapToInt(Collective::rounds).reduce(1, Math::max);
  }

  private static double step(double wanted, double got) {
    return Math.abs(wanted - got) <= TOLERANCE * wanted
        ? 1
        : Math.max(1 / LARGEST_STEP, Math.min(LARGEST_STEP, wanted / got));
  }

  private static double bounded(double bytesPerSecond) {
    return Math.max(LEAST_BYTES_PER_SECOND, Math.min(MOST_BYTES_PER_SECOND, bytesPerSecond));
  }
}
