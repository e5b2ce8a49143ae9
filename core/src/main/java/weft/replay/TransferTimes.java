package weft.replay;

import java.util.function.ToLongFunction;

/**
 * How long each call went on after its last partner had come: the part that the network decides.
 */
final class TransferTimes {
  private final ToLongFunction<Call> startNs;
  private final ToLongFunction<Call> endNs;

  /** By collective. */
  private final long[] lastEntryNs;

  private TransferTimes(Trace trace, ToLongFunction<Call> startNs, ToLongFunction<Call> endNs) {
    this.startNs = startNs;
    this.endNs = endNs;
    lastEntryNs =
        trace.collectives().stream()
            .mapToLong(
                collective ->
                    collective.members().stream()
                        .mapToLong(member -> startNs.applyAsLong(member.post()))
                        .max()
                        .orElseThrow())
            .toArray();
  }

  static TransferTimes recorded(Trace trace) {
    return new TransferTimes(trace, call -> call.startNs, call -> call.endNs);
  }

  static TransferTimes replayed(Trace trace, Playback playback) {
    return new TransferTimes(trace, playback::startNs, playback::completedNs);
  }

  long of(Call call) {
    long readyNs = startNs.applyAsLong(call);
    for (Call partner : call.partners) {
      readyNs = Math.max(readyNs, startNs.applyAsLong(partner));
    }
    for (Collective collective : call.joined) {
      readyNs = Math.max(readyNs, lastEntryNs[collective.id()]);
    }
    return Math.max(0, endNs.applyAsLong(call) - readyNs);
  }
}
