package weft.source.recording;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weft.source.InputFile;
import weft.units.Human;

/**
 * The trace files of a recording: which processes they hold, and a way to go through them again.
 */
final class Traces {
  /** A file and how many blocks it had when first read. It may be growing still. */
  private record Indexed(InputFile file, long blocks) {}

  private record Machine(String host, long clock) {}

  private record Pid(String host, int pid) {}

  private final byte[] buffer = BlockReader.newBuffer();
  private final List<Indexed> files = new ArrayList<>();
  private final Map<Long, RecordedProcess> byId = new LinkedHashMap<>();
  private final List<RecordedProcess> processes;
  private final List<InputFile> damaged = new ArrayList<>();
  private long damagedBytes;

  Traces(List<InputFile> inputs) {
    inputs.forEach(this::index);
    processes =
        byId.values().stream()
            .filter(process -> process.definitions().hasProcess())
            .sorted(Comparator.comparingLong(process -> process.definitions().start().realtimeNs()))
            .toList();
    Map<Machine, TickClock> clocks = new HashMap<>();
    Map<Pid, RecordedProcess> holders = new HashMap<>();
    for (RecordedProcess process : processes) {
      Machine machine = new Machine(process.host(), process.clockIdentity());
      process.join(clocks.computeIfAbsent(machine, key -> new TickClock()));
      Pid pid = new Pid(process.host(), process.definitions().pid());
      RecordedProcess earlier = holders.put(pid, process);
      if (earlier != null && earlier.clockIdentity() == process.clockIdentity()) {
        earlier.replacedAt(process.definitions().start().tick());
      }
    }
  }

  /** In order of their start. */
  List<RecordedProcess> processes() {
    return processes;
  }

  /** Feeds each process's records to a decoder of its own, made when needed; null leaves it out. */
  void replay(Function<RecordedProcess, @Nullable ProcessDecoder> decoders) {
    Map<RecordedProcess, ProcessDecoder> active = new HashMap<>();
    Map<RecordedProcess, Long> blocksLeft = new LinkedHashMap<>();
    processes.forEach(process -> blocksLeft.put(process, process.threadBlocks()));
    for (Indexed indexed : files) {
      try (BlockReader reader = new BlockReader(indexed.file(), buffer)) {
        Block block;
        for (long i = 0; i < indexed.blocks() && (block = reader.next()) != null; i++) {
          RecordedProcess process = byId.get(block.process());
          if (RecordedProcess.isThreadBlock(block) && blocksLeft.containsKey(process)) {
            ProcessDecoder decoder = active.computeIfAbsent(process, decoders);
            if (decoder != null) {
              decoder.accept(block, reader);
            }
            if (decoder == null || blocksLeft.merge(process, -1L, Long::sum) == 0) {
              blocksLeft.remove(process);
              finish(active.remove(process));
            }
          }
        }
      }
    }
    blocksLeft.keySet().forEach(process -> finish(active.computeIfAbsent(process, decoders)));
  }

  List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    long lost = byId.values().stream().mapToLong(RecordedProcess::lostBytes).sum();
    if (damagedBytes > 0) {
      warnings.add(
          "%s%s is damaged or cut off: skipped %s"
              .formatted(
                  damaged.get(0).path().getFileName(),
                  damaged.size() > 1 ? ", like " + (damaged.size() - 1) + " more," : "",
                  Human.count(damagedBytes + lost, "byte")));
    } else if (lost > 0) {
      warnings.add("skipped %s of records that follow a gap".formatted(Human.count(lost, "byte")));
    }
    if (processes.stream().anyMatch(RecordedProcess::overflowed)) {
      warnings.add(
          "the trace reached --max-size and went on as totals per second; the tally and the matrix"
              + " are whole, the timeline is not");
    }
    processes.forEach(process -> warnings.addAll(process.definitions().warnings()));
    return warnings;
  }

  private static void finish(@Nullable ProcessDecoder decoder) {
    if (decoder != null) {
      decoder.finish();
    }
  }

  private void index(InputFile file) {
    try (BlockReader reader = new BlockReader(file, buffer)) {
      long blocks = 0;
      long lastWithRecords = 0;
      for (Block block = reader.next(); block != null; block = reader.next()) {
        long clock = block.clock();
        byId.computeIfAbsent(block.process(), id -> new RecordedProcess(clock)).add(block, reader);
        blocks++;
        lastWithRecords = block.snapshot() ? lastWithRecords : blocks;
      }
      files.add(new Indexed(file, lastWithRecords));
      // A status file is overwritten in place, so a kill may well leave a torn block in it.
      if (reader.skippedBytes() > 0 && (lastWithRecords > 0 || blocks == 0)) {
        damaged.add(file);
        damagedBytes += reader.skippedBytes();
      }
    }
  }
}
