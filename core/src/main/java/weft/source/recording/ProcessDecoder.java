package weft.source.recording;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import weft.table.Api;

/** One pass over one process: hands each block to its thread's decoder, and ends them all. */
final class ProcessDecoder {
  private final RecordedProcess process;
  private final LongUnaryOperator alignment;
  private final Outlet outlet;
  private final Map<Integer, ThreadDecoder> threads = new LinkedHashMap<>();
  private final Effects effects;

  ProcessDecoder(
      RecordedProcess process,
      Communicators.Local comms,
      LongUnaryOperator alignment,
      Outlet outlet) {
    this.process = process;
    this.alignment = alignment;
    this.outlet = outlet;
    effects = new Effects(comms, outlet);
    for (int stream : process.threads()) {
      threads.put(stream, new ThreadDecoder(process, threads.size(), alignment, effects, outlet));
    }
  }

  void accept(Block block, BlockReader reader) {
    ThreadDecoder thread = threads.get(block.stream());
    if (thread != null) {
      thread.position().advance(block, reader, thread::decode);
    }
  }

  void finish() {
    long startNs = time(process.definitions().start().tick());
    long endNs = Math.max(startNs, time(process.endTick()));
    Slot stoppedIn = null;
    long lostBytes = 0;
    for (var entry : threads.entrySet()) {
      ThreadDecoder thread = entry.getValue();
      Slot last = thread.finish(process.snapshot(entry.getKey()));
      // Another thread's file I/O says less than the MPI call that the rank hangs in.
      if (last != null && (stoppedIn == null || (!isMpi(stoppedIn) && isMpi(last)))) {
        stoppedIn = last;
      }
      endNs = Math.max(endNs, thread.latestNs());
      lostBytes += thread.position().lostBytes();
    }
    effects.finish();
    process.lostInThreads(lostBytes);
    outlet.finish(startNs, endNs, stoppedIn == null || process.finished() ? null : stoppedIn.name);
  }

  private long time(long tick) {
    return alignment.applyAsLong(process.clock().nanoseconds(tick));
  }

  private static boolean isMpi(Slot slot) {
    return slot.api == Api.MPI || slot.api == Api.MPIIO;
  }
}
