package weft.diagnose.time;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import weft.Futures;
import weft.diagnose.time.Timeline.Wait;
import weft.run.Dataset;

/** Splits a traced job's time call by call, one window after the other. */
@SuppressWarnings("EnumOrdinal") // It only indexes arrays that are never stored.
final class TracedSplit {
  /** A call takes about 400 bytes while its window is open, as two are. */
  private static final int MOST_WINDOW_CALLS = 250_000;

  /** Small windows stay in the processor's cache, but each must hold some steps of every rank. */
  private static final int LEAST_WINDOW_CALLS = 16_000;

  private static final int WINDOW_CALLS_PER_RANK = 40;

  /** Each has three blocks in memory while the trace is read. */
  private static final int MOST_WINDOWS = 2500;

  /** A window whose waits are known. {@code ofAll} are the meetings that held every rank. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Waits(
      int window,
      Timeline[] lines,
      Exchanges exchanges,
      Meetings meetings,
      List<Meeting> ofAll,
      Blame[] blames) {}

  private final Trace trace;
  private final Coverage coverage;
  private final Turns turns;
  private final Epochs epochs;
  private final Delays delays = new Delays();
  private final LateReceives lateReceives;
  private final TransferSample transfers;
  private final long[][] partsNs;
  private final long[][] waitsNs;

  private TracedSplit(Dataset data, Trace trace, Coverage coverage) {
    int ranks = trace.job.ranks().size();
    this.trace = trace;
    this.coverage = coverage;
    turns = new Turns(data, trace);
    epochs = new Epochs(ranks);
    lateReceives = new LateReceives(trace.job);
    transfers = new TransferSample(trace, coverage.calls());
    partsNs = new long[ranks][Part.values().length];
    waitsNs = new long[ranks][Wait.values().length];
  }

  static int callsPerWindow(Job job, long calls) {
    if (calls <= MOST_WINDOW_CALLS) {
      return MOST_WINDOW_CALLS;
    }
    long wanted = Math.max((long) WINDOW_CALLS_PER_RANK * job.ranks().size(), calls / MOST_WINDOWS);
    return (int) Math.max(LEAST_WINDOW_CALLS, Math.min(MOST_WINDOW_CALLS, wanted));
  }

  static TimeSplit of(Dataset data, Job job, Coverage coverage, int callsPerWindow) {
    try (Trace trace = new Trace(job, Windows.of(data, job, callsPerWindow))) {
      trace.read(data, coverage);
      TracedSplit split = new TracedSplit(data, trace, coverage);
      split.run();
      return split.result();
    }
  }

  /** The waits of the next window are found while those of this one are followed. */
  private void run() {
    Waits waits = findWaits(0);
    for (int window = 1; window < trace.windows.count(); window++) {
      int number = window;
      CompletableFuture<Waits> next = CompletableFuture.supplyAsync(() -> findWaits(number));
      follow(waits);
      waits = Futures.await(next);
    }
    follow(waits);
  }

  private Waits findWaits(int window) {
    Timeline[] lines = trace.timelines(window);
    Exchanges exchanges = new Exchanges(trace, window, lines);
    Meetings meetings = turns.match(window, lines, trace.windows.seenFromNs(window + 1));
    for (Timeline line : lines) {
      line.joinPolls(coverage.sleepers().contains(trace.job.ranks().get(line.rank).endpoint()));
    }
    exchanges.findWaits();
    List<Meeting> ofAll = meetings.findWaits(lines.length);
    for (Timeline line : lines) {
      line.seal();
      count(line);
    }
    return new Waits(
        window, lines, exchanges, meetings, ofAll, Blame.of(lines, trace.types.size()));
  }

  private void follow(Waits waits) {
    long afterNs = trace.windows.startNs(waits.window);
    long untilNs = trace.windows.endNs(waits.window);

    epochs.add(
        waits.lines,
        waits.ofAll.stream().filter(one -> one.lastNs > afterNs && one.lastNs <= untilNs).toList());
    Chains chains = new Chains(waits.lines);
    Blame[] blames = waits.blames;
    chains.follow(waits.ofAll.stream().mapToLong(one -> one.lastNs).toArray(), blames);
    for (Blame blame : blames) {
      blame.settle(delays);
    }
    waits.exchanges.addLateReceives(lateReceives, chains);
    waits.exchanges.addTransfers(transfers, afterNs, untilNs);
    waits.meetings.addTransfers(transfers);
  }

  private void count(Timeline line) {
    for (Part part : Part.values()) {
      partsNs[line.rank][part.ordinal()] +=
          line.sumNs(part, line.endCounted) - line.sumNs(part, line.firstCounted);
    }
    for (int call = line.firstCounted; call < line.endCounted; call++) {
      if (line.readyNs[call] > line.startNs[call]) {
        waitsNs[line.rank][line.waits[call].ordinal()] += line.ns(Part.WAIT, call);
      }
    }
  }

  private TimeSplit result() {
    Job job = trace.job;
    List<Delay> began = delays.list(job);
    double inComputeNs =
        began.stream()
            .filter(delay -> delay.activity() == Activity.COMPUTE)
            .mapToDouble(Delay::causedNs)
            .sum();
    double imbalanceNs = Math.min(epochs.finish(), inComputeNs / partsNs.length);
    return new TimeSplit(
        true,
        IntStream.range(0, partsNs.length).mapToObj(this::time).toList(),
        began,
        transfers.list(),
        lateReceives.list(),
        imbalanceNs,
        epochs.excesses(job));
  }

  private RankTime time(int rank) {
    long[] parts = partsNs[rank];
    long[] waits = waitsNs[rank];
    return new RankTime(
        trace.job.ranks().get(rank),
        (double) parts[Part.COMPUTE.ordinal()],
        (double) waits[Wait.SENDER.ordinal()],
        (double) (waits[Wait.POST.ordinal()] + waits[Wait.RECEIVER.ordinal()]),
        (double) waits[Wait.COLLECTIVE.ordinal()],
        (double) parts[Part.TRANSFER.ordinal()],
        (double) parts[Part.IO.ordinal()],
        (double) parts[Part.STARTUP.ordinal()]);
  }
}
