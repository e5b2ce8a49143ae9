package weft.source.recording;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import weft.table.Api;

/** The sums of a process that may still be running. */
final class LiveProcess {
  private final Definitions definitions = new Definitions();
  private final StreamPosition definitionsRead = new StreamPosition();
  private final TickClock clock = new TickClock();
  private final Map<LiveSums.Kind, LiveSums> sums = new HashMap<>();
  private final LiveOperations operations = new LiveOperations();
  private final Map<Integer, LiveThread> threads = new HashMap<>();
  private long lastSeenTick;
  private long lastSeenNs;
  private boolean reaped;

  void accept(Block block, BlockReader reader) {
    clock.add(block.writer(), block.anchor());
    lastSeenTick = Math.max(lastSeenTick, block.anchor().tick());
    lastSeenNs = Math.max(lastSeenNs, block.anchor().realtimeNs());
    if (block.stream() != Block.DEFINITIONS_STREAM) {
      threads.computeIfAbsent(block.stream(), stream -> newThread()).accept(block, reader);
    } else if (!block.snapshot()) {
      definitionsRead.advance(block, reader, definitions::decode);
      definitions.forgetDetails();
      if (definitions.hasProcess()) {
        clock.add(definitions.pid(), definitions.start());
      }
    }
  }

  /** The agent puts a snapshot into the trace only when the process is gone. */
  void sawInTrace(Block block) {
    reaped |= block.snapshot() && definitions.hasProcess() && block.writer() != definitions.pid();
  }

  boolean hasEnded() {
    return reaped || definitions.exitTick().isPresent();
  }

  boolean isRank() {
    return definitions.rank() != null;
  }

  /** Whether the run's tables will hold it, whatever else the job does. */
  boolean isNotable() {
    // A thread may be saved before the definitions, so MPI calls can be seen before the rank is.
    if (!hasEnded() && sums.keySet().stream().anyMatch(kind -> kind.api() == Api.MPI)) {
      return isRank();
    }
    long read = 0;
    long written = 0;
    for (LiveSums sum : returned()) {
      long bytes = Math.max(0, sum.bytes);
      read += Survey.reads(sum.kind.name()) ? bytes : 0;
      written += Survey.reads(sum.kind.name()) ? 0 : bytes;
    }
    return isRank() || Endpoints.isNotable(read, written);
  }

  /** Adds nothing until its host and its clock's rate are known, which takes a second at most. */
  void addTo(ProgressSum progress, long runningIfSeenAfterNs) {
    OptionalDouble rate = clock.nsPerTick();
    if (!definitions.hasProcess() || rate.isEmpty() || (threads.isEmpty() && !isRank())) {
      return;
    }
    double nsPerTick = rate.getAsDouble();
    String host = definitions.host();
    boolean running = !hasEnded() && lastSeenNs > runningIfSeenAfterNs;
    long endTick = definitions.exitTick().orElse(lastSeenTick);
    List<LiveSums> all = returned();
    for (LiveThread thread : threads.values()) {
      for (LiveThread.Frame frame : thread.unreturned()) {
        LiveSums soFar = new LiveSums(frame.kind());
        soFar.add(1, Math.max(0, endTick - frame.startTick()), Records.NONE);
        all.add(soFar);
        if (running && frame.kind().api() != Api.REGION) {
          String api = frame.kind().api().label();
          long timeNs = Math.round(soFar.ticks * nsPerTick);
          progress.add(new Progress.Unreturned(host, api, frame.kind().name(), 1, timeNs));
        }
      }
    }
    long runNs = Math.round(Math.max(0, endTick - definitions.start().tick()) * nsPerTick);
    progress.add(new Progress.Processes(host, isRank(), running ? 1 : 0, runNs, 0, 0));
    all.forEach(sum -> add(sum, Math.round(sum.ticks * nsPerTick), progress));
  }

  private void add(LiveSums sum, long timeNs, ProgressSum progress) {
    Api api = sum.kind.api();
    if (api == Api.REGION || (sum.calls == 0 && sum.bytes < 0)) {
      return;
    }
    String host = definitions.host();
    Long bytes = sum.bytes < 0 ? null : sum.bytes;
    progress.add(new Progress.Calls(host, api.label(), sum.kind.name(), sum.calls, timeNs, bytes));
    if (!sum.kind.nested()) {
      long mpiNs = api == Api.MPI ? timeNs : 0;
      progress.add(new Progress.Processes(host, isRank(), 0, 0, mpiNs, timeNs - mpiNs));
    }
  }

  private List<LiveSums> returned() {
    List<LiveSums> all = new ArrayList<>(sums.values());
    threads.values().forEach(thread -> all.addAll(thread.unsaved()));
    return all;
  }

  private LiveThread newThread() {
    return new LiveThread(kind -> sums.computeIfAbsent(kind, LiveSums::new), operations);
  }
}
