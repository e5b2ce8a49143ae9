package weft.source.tau;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import weft.WeftException;
import weft.source.HostClocks;
import weft.source.InputFile;
import weft.source.Source;
import weft.source.WholeText;
import weft.table.RowSink;
import weft.units.Human;

/** The profiles of one execution. Of several metrics, only the time is read. */
record Execution(Path folder, List<InputFile> files) implements Source {
  private static final Pattern WALL_TIME =
      Pattern.compile(
          "TIME|GET_TIME_OF_DAY|CLOCK_GET_TIME|P_WALL_CLOCK_TIME|TAU_MPI_WTIME|TAUGPU_TIME"
              + "|\\w+_TIMERS");

  @Override
  public void read(HostClocks clocks, RowSink sink) {
    Map<String, List<InputFile>> byMetric = byMetric(sink);
    String metric =
        byMetric.keySet().stream()
            .min(Comparator.comparing(name -> !WALL_TIME.matcher(name).matches()))
            .orElseThrow(
                () -> new WeftException(folder + " has no TAU profile with anything in it"));
    boolean timed = WALL_TIME.matcher(metric).matches();
    List<String> others = byMetric.keySet().stream().filter(m -> !m.equals(metric)).toList();
    if (!timed) {
      warn(sink, "the profiles measure " + metric + " and no wall time, so calls have no times");
    } else if (!others.isEmpty()) {
      warn(sink, "read the metric " + metric + ", and skipped " + String.join(", ", others));
    }
    readThreads(byThread(byMetric.getOrDefault(metric, List.of()), sink), timed, sink);
  }

  private Map<String, List<InputFile>> byMetric(RowSink sink) {
    Map<String, List<InputFile>> byMetric = new TreeMap<>();
    List<InputFile> empty = new ArrayList<>();
    for (InputFile file : files) {
      ThreadProfile.metric(file.headText())
          .map(metric -> byMetric.computeIfAbsent(metric, key -> new ArrayList<>()))
          .orElse(empty)
          .add(file);
    }
    warnOfSkipped(empty, "without a profile's first line", sink);
    return byMetric;
  }

  /** A file that stands alone may have any name. */
  private Map<ThreadId, InputFile> byThread(List<InputFile> profiles, RowSink sink) {
    Map<ThreadId, InputFile> byThread = new LinkedHashMap<>();
    List<InputFile> strays = new ArrayList<>();
    for (InputFile file : profiles) {
      ThreadId id = ThreadId.of(file).orElse(profiles.size() == 1 ? new ThreadId(0, 0, 0) : null);
      if (id == null || byThread.putIfAbsent(id, file) != null) {
        strays.add(file);
      }
    }
    warnOfSkipped(strays, "without a name profile.RANK.CONTEXT.THREAD of its own", sink);
    return byThread;
  }

  private void readThreads(Map<ThreadId, InputFile> threads, boolean timed, RowSink sink) {
    Processes processes = new Processes(timed);
    long missing = 0;
    InputFile firstDamaged = null;
    for (Map.Entry<ThreadId, InputFile> thread : threads.entrySet()) {
      ThreadProfile profile = ThreadProfile.parse(WholeText.of(thread.getValue(), sink::warn));
      new ThreadRows(thread.getKey().node(), timed, sink).write(profile);
      processes.add(thread.getKey(), profile);
      missing += profile.missing();
      if (missing > 0 && firstDamaged == null) {
        firstDamaged = thread.getValue();
      }
    }
    if (firstDamaged != null) {
      warn(
          sink,
          "skipped %s of timers or events, damaged or cut off, first in %s"
              .formatted(Human.count(missing, "line"), firstDamaged.name()));
    }
    processes.write(sink, message -> warn(sink, message));
  }

  private void warnOfSkipped(List<InputFile> skipped, String cause, RowSink sink) {
    if (!skipped.isEmpty()) {
      warn(
          sink,
          "skipped %s %s, such as %s"
              .formatted(Human.count(skipped.size(), "file"), cause, skipped.get(0).name()));
    }
  }

  private void warn(RowSink sink, String message) {
    sink.warn(folder + ": " + message);
  }
}
