package weft.source.jobs;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import weft.source.InputFile;
import weft.source.jobs.JobStatsReader.Entry;
import weft.table.JobIoRow;

/**
 * Sorts the lists of jobs in a file of {@code job_stats} into dumps, and dates them. A dump ends
 * where a target comes again. Lustre gives only each job's last activity, so the latest of these
 * stands for the time of the dump.
 */
final class Dumps {
  private static final Pattern TARGET = Pattern.compile("(?:OST|MDT)\\p{XDigit}{4}");

  private static final class JobList {
    String target;
    final String kind;
    long activeNs = Long.MIN_VALUE;
    int dump;

    JobList(Entry first) {
      target = first.target;
      kind = first.ofMetadataServer ? "MDT" : "OST";
    }
  }

  private final InputFile file;
  private final Map<Integer, JobList> lists = new LinkedHashMap<>();
  private final LongArrayList timesNs = new LongArrayList();

  Dumps(InputFile file) {
    this.file = file;
  }

  void survey(Entry entry) {
    JobList list = lists.computeIfAbsent(entry.list, index -> new JobList(entry));
    list.activeNs = Math.max(list.activeNs, entry.activeNs);
  }

  boolean isEmpty() {
    return lists.isEmpty();
  }

  /** Between {@link #survey} and {@link #row}. */
  void settle(Consumer<String> warnings) {
    nameTargets("OST", warnings);
    nameTargets("MDT", warnings);
    Set<String> inDump = new HashSet<>();
    for (JobList list : lists.values()) {
      if (timesNs.isEmpty() || inDump.contains(list.target)) {
        inDump.clear();
        timesNs.add(list.activeNs);
      }
      inDump.add(list.target);
      list.dump = timesNs.size() - 1;
      timesNs.set(list.dump, Math.max(timesNs.getLong(list.dump), list.activeNs));
    }
    spreadIdleDumps();
  }

  JobIoRow row(Entry entry) {
    JobList list = Objects.requireNonNull(lists.get(entry.list));
    return new JobIoRow(
        entry.job,
        list.target,
        timesNs.getLong(list.dump),
        entry.reads,
        entry.readBytes,
        entry.writes,
        entry.writeBytes,
        entry.otherCalls);
  }

  /** Lists without names are one target's if their times rise, and otherwise of several. */
  private void nameTargets(String kind, Consumer<String> warnings) {
    List<JobList> unnamed =
        lists.values().stream().filter(l -> l.target.isEmpty() && l.kind.equals(kind)).toList();
    int last = unnamed.size() - 1;
    Matcher inPath = TARGET.matcher(file.name());
    boolean named = inPath.find();
    boolean rising =
        last > 0
            && unnamed.get(0).activeNs < unnamed.get(last).activeNs
            && IntStream.range(0, last)
                .allMatch(at -> unnamed.get(at).activeNs <= unnamed.get(at + 1).activeNs);
    for (int at = 0; at <= last; at++) {
      unnamed.get(at).target = named ? inPath.group() : kind + "#" + (rising ? 1 : at + 1);
    }
    if (last > 0 && !named) {
      warnings.accept(
          ("%s names no target, and its %d lists are taken for %s; to be sure, dump them with"
                  + " lctl get_param '*.*.job_stats'")
              .formatted(file.name(), last + 1, rising ? "dumps of one" : "as many targets"));
    }
  }

  /** While no job is active, no time advances. Such dumps are placed evenly up to the next. */
  private void spreadIdleDumps() {
    int active = 0;
    for (int next = 1; next < timesNs.size(); next++) {
      long fromNs = timesNs.getLong(active);
      long gapNs = timesNs.getLong(next) - fromNs;
      if (gapNs != 0) {
        for (int idle = active + 1; gapNs > 0 && idle < next; idle++) {
          timesNs.set(idle, fromNs + gapNs / (next - active) * (idle - active));
        }
        active = next;
      }
    }
  }
}
