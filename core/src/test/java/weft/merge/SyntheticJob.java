package weft.merge;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import weft.source.Exchanges;
import weft.source.HostClocks;

/** A job with one rank on each host, whose true times and clock errors are known. */
final class SyntheticJob {
  static final long US = 1_000;
  static final long MS = 1_000_000;
  static final long S = 1_000_000_000;
  static final long HOUR = 3600 * S;
  static final long LATENCY = 2 * US;
  static final long DURATION = 100 * S;
  private static final long EPOCH = 1_800_000_000 * S;

  final Random random = new Random(1);
  final Collected rows = new Collected();
  final int hosts;
  private final Merger merger;
  private final LongUnaryOperator[] errors;
  private HostClocks clocks = HostClocks.AGREEING;
  private long calls;

  SyntheticJob(Path scratch, int hosts) {
    this.hosts = hosts;
    merger = new Merger(scratch);
    errors = new LongUnaryOperator[hosts];
    Arrays.fill(errors, (LongUnaryOperator) time -> 0);
    for (int host = hosts - 1; host >= 0; host--) {
      merger.endpoint(host, "node" + host);
    }
  }

  /** Sets how far a host's clock is ahead, by true time since the start. */
  void clock(int host, LongUnaryOperator error) {
    errors[host] = error;
  }

  void clock(int host, long offsetNs, double ppm) {
    clock(host, time -> offsetNs + (long) (time * ppm / 1e6));
  }

  /** Gives every host but the first an offset of microseconds to hours, and up to 50 ppm. */
  void scatterClocks() {
    for (int host = 1; host < hosts; host++) {
      long offsetNs = (long) Math.pow(10, random.nextDouble(4, 13));
      clock(host, random.nextBoolean() ? offsetNs : -offsetNs, random.nextDouble(-50, 50));
    }
  }

  /** Evenly spaced true times. */
  static LongStream steps(int count) {
    return LongStream.range(0, count).map(step -> step * (DURATION / (count - 1)));
  }

  /** A message that takes the latency, some jitter, and now and then a long wait. */
  void message(int src, int dst, long time) {
    long waitNs = random.nextInt(5) == 0 ? random.nextLong(MS) : 0;
    message(src, dst, time + random.nextLong(10 * US), LATENCY + jitter() + waitNs);
  }

  void message(int src, int dst, long time, long delayNs) {
    Exchanges.Channel channel = new Exchanges.Channel(0, src, dst, (int) calls);
    long doneNs = local(dst, time + delayNs);
    merger.send(new Exchanges.Send(channel, local(src, time), 0, 8, calls, null));
    merger.receive(new Exchanges.Receive(channel, doneNs, 0, doneNs, 8, calls, calls));
    calls++;
  }

  /** Ranks arrive up to {@code imbalanceNs} before the last one, and leave soon after it. */
  void barrier(long time, long imbalanceNs, long exitSpreadNs) {
    for (int host = 0; host < hosts; host++) {
      long enter = host == hosts - 1 ? time : time - random.nextLong(imbalanceNs);
      sync(host, enter, time + LATENCY + random.nextLong(exitSpreadNs), true, true);
    }
    calls++;
  }

  /** The root leaves at once, and may be gone before the others come. */
  void broadcast(int root, long time) {
    for (int host = 0; host < hosts; host++) {
      long exit = host == root ? time + 100 : time + LATENCY + jitter();
      sync(host, host == root ? time : exit - 50, exit, host == root, host != root);
    }
    calls++;
  }

  void initAndFinalize() {
    barrier(-MS, 200 * MS, 300 * US);
    barrier(DURATION + 50 * MS, 40 * MS, 2 * MS);
  }

  void align() {
    try (merger) {
      clocks = merger.finish(rows);
    }
  }

  /** What alignment adds to the host's clock at a true time. */
  long shiftNs(int host, long time) {
    return aligned(host, local(host, time)) - local(host, time);
  }

  long aligned(int host, long localNs) {
    return clocks.of("node" + host).applyAsLong(localNs);
  }

  /** The furthest that any host's aligned clock is from the first host's, during the job. */
  long worstErrorNs() {
    return IntStream.range(0, hosts)
        .mapToLong(
            host ->
                steps(201)
                    .map(time -> Math.abs(aligned(host, local(host, time)) - local(0, time)))
                    .max()
                    .orElseThrow())
        .max()
        .orElseThrow();
  }

  long local(int host, long time) {
    return EPOCH + time + errors[host].applyAsLong(time);
  }

  private void sync(int host, long enter, long exit, boolean awaited, boolean waits) {
    merger.sync(
        new Exchanges.Sync(0, calls, host, local(host, enter), local(host, exit), awaited, waits));
  }

  private long jitter() {
    return (long) (random.nextExponential() * US);
  }
}
