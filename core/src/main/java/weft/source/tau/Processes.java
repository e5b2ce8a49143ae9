package weft.source.tau;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import weft.hosts.RankSet;
import weft.table.EndpointRow;
import weft.table.RowSink;

/** The ranks of an execution. Each ran for as long as its main thread's outermost timer. */
final class Processes {
  private static final long MAX_EPOCH_MICROS = 1L << 52;

  private record Rank(
      @Nullable String host,
      @Nullable Integer pid,
      @Nullable String program,
      @Nullable Long startNs,
      long runNs) {}

  private final boolean timed;
  private final NavigableMap<Integer, Rank> byRank = new TreeMap<>();

  Processes(boolean timed) {
    this.timed = timed;
  }

  void add(ThreadId id, ThreadProfile profile) {
    if (!id.isMain() && byRank.containsKey(id.node())) {
      return;
    }
    double micros =
        profile.timers().stream().mapToDouble(ThreadProfile.Timer::inclusive).max().orElse(0);
    byRank.put(
        id.node(),
        new Rank(
            profile.attribute("Hostname").orElse(null),
            profile.attribute("pid").map(NumberUtils::toInt).filter(pid -> pid > 0).orElse(null),
            profile.attribute("Executable").map(path -> path.replaceFirst("^.*/", "")).orElse(null),
            profile
                .attribute("Starting Timestamp")
                .map(NumberUtils::toLong)
                .filter(start -> start > 0 && start < MAX_EPOCH_MICROS)
                .map(start -> start * 1000)
                .orElse(null),
            Math.round(micros * 1e3)));
  }

  /** A rank whose start is not known starts with the first, or at 0, and so keeps its run time. */
  void write(RowSink sink, Consumer<String> warnings) {
    long firstNs =
        byRank.values().stream()
            .map(Rank::startNs)
            .filter(Objects::nonNull)
            .min(Long::compare)
            .orElse(0L);
    List<Integer> absent = new ArrayList<>();
    for (int rank = 0; !byRank.isEmpty() && rank <= byRank.lastKey(); rank++) {
      Rank process = byRank.get(rank);
      if (process == null) {
        absent.add(rank);
        process = new Rank(null, null, null, null, 0);
      }
      sink.add(row(rank, process, Objects.requireNonNullElse(process.startNs(), firstNs)));
    }
    if (!absent.isEmpty()) {
      warnings.accept("there is no profile of " + RankSet.of(absent).describe(4));
    }
  }

  private EndpointRow row(int rank, Rank process, long startNs) {
    boolean known = timed && process.runNs() > 0;
    return new EndpointRow(
        rank,
        null,
        rank,
        process.host(),
        null,
        process.pid(),
        process.program(),
        known ? startNs : null,
        known ? startNs + process.runNs() : null,
        null,
        null);
  }
}
