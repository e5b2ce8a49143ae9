package weft.source.recording;

import java.util.HashMap;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What the first pass learns of a process: its definitions, its threads and how it ended. */
final class RecordedProcess {
  /** The state of a stream when it was last looked at. */
  record Snapshot(Block block, Records records) {}

  private final long clockIdentity;
  private final Definitions definitions = new Definitions();
  private final StreamPosition definitionsRead = new StreamPosition();
  private final SortedSet<Integer> threads = new TreeSet<>();
  private final Map<Integer, Block> snapshots = new HashMap<>();
  private final Map<Integer, byte[]> snapshotRecords = new HashMap<>();
  private TickClock clock = new TickClock();
  private long threadBlocks;
  private long recordBytes;
  private long lostThreadBytes;
  private long lastSeenTick;
  private boolean replaced;
  private boolean overflowed;

  RecordedProcess(long clockIdentity) {
    this.clockIdentity = clockIdentity;
  }

  static boolean isThreadBlock(Block block) {
    return !block.snapshot() && block.stream() != Block.DEFINITIONS_STREAM;
  }

  void add(Block block, BlockReader reader) {
    clock.add(block.writer(), block.anchor());
    lastSeenTick = Math.max(lastSeenTick, block.anchor().tick());
    if (isThreadBlock(block)) {
      threads.add(block.stream());
      threadBlocks++;
      recordBytes += block.length();
    } else if (!block.snapshot()) {
      definitionsRead.advance(block, reader, definitions::decode);
    } else if (isNewer(block, snapshots.get(block.stream()))) {
      snapshots.put(block.stream(), block);
      snapshotRecords.put(block.stream(), reader.records(0).copyRest());
    }
  }

  /** From now on, shares one clock with the other processes of its host. */
  void join(TickClock hostClock) {
    clock.add(definitions.pid(), definitions.start());
    hostClock.addAll(clock);
    clock = hostClock;
  }

  /** Another program took over the pid, which is how an {@code exec} shows. */
  void replacedAt(long tick) {
    replaced = definitions.rank() == null;
    lastSeenTick = Math.min(lastSeenTick, tick);
  }

  Definitions definitions() {
    return definitions;
  }

  String host() {
    return definitions.host();
  }

  long clockIdentity() {
    return clockIdentity;
  }

  TickClock clock() {
    return clock;
  }

  /** The numbers of its threads' streams. */
  SortedSet<Integer> threads() {
    return threads;
  }

  long threadBlocks() {
    return threadBlocks;
  }

  @Nullable Snapshot snapshot(int stream) {
    Block block = snapshots.get(stream);
    byte[] bytes = snapshotRecords.get(stream);
    return block == null || bytes == null
        ? null
        : new Snapshot(block, new Records(bytes, 0, bytes.length));
  }

  boolean finished() {
    return replaced || definitions.exitTick().isPresent();
  }

  long endTick() {
    return definitions.exitTick().orElse(lastSeenTick);
  }

  /** Its trace reached the size limit. */
  void overflow() {
    overflowed = true;
  }

  boolean overflowed() {
    return overflowed;
  }

  void lostInThreads(long bytes) {
    lostThreadBytes = bytes;
  }

  /** Bytes that were in whole blocks but could not be used. */
  long lostBytes() {
    return definitionsRead.lostBytes() + (definitions.hasProcess() ? lostThreadBytes : recordBytes);
  }

  private static boolean isNewer(Block block, @Nullable Block other) {
    return other == null
        || block.offset() > other.offset()
        || (block.offset() == other.offset() && block.anchor().tick() > other.anchor().tick());
  }
}
