package weft.source.recording;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Follows the traces of a recording while they are written. No block is read twice. */
public final class TraceTail {
  /** An agent writes twice a second. The rest is for slow file systems and clocks that differ. */
  private static final Duration MAX_SILENCE = Duration.ofSeconds(30);

  private static final String TRACE = ".trace";
  private static final ThreadLocal<byte[]> BUFFER = ThreadLocal.withInitial(BlockReader::newBuffer);

  private final Map<Path, HostTail> hosts = new HashMap<>();

  /** Reads what is new in the traces among {@code files}, and the status beside each. */
  public void readOn(List<Path> files) {
    for (Path file : files) {
      String name = String.valueOf(file.getFileName());
      if (name.endsWith(TRACE)) {
        String host = name.substring(0, name.length() - TRACE.length());
        hosts
            .computeIfAbsent(
                file, trace -> new HostTail(trace, trace.resolveSibling(host + ".status")))
            .readOn(BUFFER.get());
      }
    }
  }

  /** Of the processes that the run's tables will hold. */
  public Progress progress(Instant now) {
    boolean endedWithoutRanks = hosts.values().stream().allMatch(HostTail::endedWithoutRanks);
    ProgressSum sum = new ProgressSum();
    hosts.values().forEach(host -> host.addTo(sum, endedWithoutRanks, earliestSignOfLifeNs(now)));
    return sum.progress();
  }

  public boolean isRunning(Instant now) {
    return hosts.values().stream()
        .anyMatch(host -> host.hasAgent() && host.lastSeenNs() > earliestSignOfLifeNs(now));
  }

  /** When anything was last written, by the hosts' clocks; 0 if nothing was. */
  public long lastSeenNs() {
    return hosts.values().stream().mapToLong(HostTail::lastSeenNs).max().orElse(0);
  }

  /** Whether a trace that was read is gone, or is now that of another job. */
  public boolean isReplaced() {
    return hosts.values().stream().anyMatch(HostTail::isReplaced);
  }

  private static long earliestSignOfLifeNs(Instant now) {
    return ChronoUnit.NANOS.between(Instant.EPOCH, now.minus(MAX_SILENCE));
  }
}
