package weft.source.recording;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import weft.WeftException;
import weft.source.counters.GrowingFile;

/** Follows one host's trace and status. Memory goes by the processes that run at one time. */
final class HostTail {
  /** A process may write after its exit record, so it is kept until this many more have ended. */
  private static final int ENDED_KEPT = 512;

  private final Path trace;
  private final Path status;
  private final GrowingFile file;
  private final Map<Long, LiveProcess> processes = new HashMap<>();
  private final Deque<Long> ended = new ArrayDeque<>();
  private final ProgressSum retired = new ProgressSum();
  private final ProgressSum retiredSlight = new ProgressSum();
  private boolean hasRanks;
  private boolean hasAgent;
  private long lastSeenNs;

  HostTail(Path trace, Path status) {
    this.trace = trace;
    this.status = status;
    file = new GrowingFile(trace, BlockReader.MAX_BLOCK_BYTES);
  }

  void readOn(byte[] buffer) {
    file.readOn(
        in -> {
          long end = 0;
          try (BlockReader reader = new BlockReader(trace, in, buffer)) {
            for (Block block = reader.next(); block != null; block = reader.next()) {
              fromTrace(block, reader);
              end = reader.offset();
            }
          }
          return end;
        });
    readStatus(buffer);
  }

  /** {@code slightToo} adds the processes that count only in a job without ranks. */
  void addTo(ProgressSum progress, boolean slightToo, long runningIfSeenAfterNs) {
    progress.add(retired);
    if (slightToo) {
      progress.add(retiredSlight);
    }
    for (LiveProcess process : processes.values()) {
      if (slightToo || process.isNotable()) {
        process.addTo(progress, runningIfSeenAfterNs);
      }
    }
  }

  boolean isReplaced() {
    return file.isReplaced();
  }

  /** A process that has not ended may yet become a rank. */
  boolean endedWithoutRanks() {
    return !hasRanks && !hasAgent && ended.size() == processes.size();
  }

  /** The agent removes the status file when the host's last process has ended. */
  boolean hasAgent() {
    return hasAgent;
  }

  long lastSeenNs() {
    return lastSeenNs;
  }

  private void fromTrace(Block block, BlockReader reader) {
    LiveProcess process =
        block.offset() == 0 && !block.snapshot()
            ? processes.computeIfAbsent(block.process(), id -> new LiveProcess())
            : processes.get(block.process());
    if (process == null) {
      return;
    }
    boolean hadEnded = process.hasEnded();
    accept(process, block, reader);
    process.sawInTrace(block);
    hasRanks |= process.isRank();
    if (!hadEnded && process.hasEnded()) {
      ended.add(block.process());
    }
    if (ended.size() > ENDED_KEPT) {
      LiveProcess oldest = Objects.requireNonNull(processes.remove(ended.remove()));
      oldest.addTo(oldest.isNotable() ? retired : retiredSlight, Long.MAX_VALUE);
    }
  }

  /** The file is overwritten in place, and holds one snapshot for each thread. */
  private void readStatus(byte[] buffer) {
    try (BlockReader reader =
        new BlockReader(status, Files.newInputStream(status, LinkOption.NOFOLLOW_LINKS), buffer)) {
      for (Block block = reader.next(); block != null; block = reader.next()) {
        LiveProcess process = processes.get(block.process());
        if (process != null && block.snapshot()) {
          accept(process, block, reader);
        }
      }
      hasAgent = true;
    } catch (NoSuchFileException e) {
      hasAgent = false;
    } catch (IOException e) {
      throw WeftException.cannot("read", status, e);
    }
  }

  private void accept(LiveProcess process, Block block, BlockReader reader) {
    process.accept(block, reader);
    lastSeenNs = Math.max(lastSeenNs, block.anchor().realtimeNs());
  }
}
