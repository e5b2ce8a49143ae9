package weft.perfetto;

import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.OutputFile;
import weft.hosts.RankSet;
import weft.run.Dataset;
import weft.table.TimeRange;
import weft.units.Human;

/** Writes runs as a Perfetto trace. Memory grows with the number of threads, not of calls. */
public final class Timeline {
  /** About as many slices, arrows and counter values as a browser tab has memory for. */
  private static final long UI_EVENTS = 5_000_000;

  private static final List<String> SUFFIXES = List.of(".pftrace", ".perfetto-trace");

  /**
   * @param range whatever touches it is written whole
   * @param ranks null for every process and host
   */
  public record Options(TimeRange range, @Nullable RankSet ranks, boolean compressed) {}

  /** What the trace holds, and what its reader should know. */
  public record Summary(long slices, long arrows, long counterValues, List<String> warnings) {}

  private Timeline() {}

  /** A file that is already there stays whole until the new trace replaces it. */
  public static Summary write(Dataset data, Options options, Path file) {
    return OutputFile.write(file, SUFFIXES, out -> write(data, options, out));
  }

  private static Summary write(Dataset data, Options options, OutputStream out) {
    long originNs = data.span().map(TimeRange::startNs).orElse(0L);
    TraceStream trace = new TraceStream(out, options.compressed(), originNs);
    Layout layout = new Layout(data, options.ranks(), trace);
    CallTracks.Counts calls = CallTracks.write(data, options.range(), layout);
    long slices = calls.slices() + TotalsTracks.write(data, options.range(), layout);
    CounterTracks.write(data, options.range(), layout, trace);
    trace.flush();
    long events = slices + calls.arrows() + trace.counterValues();
    return new Summary(slices, calls.arrows(), trace.counterValues(), warnings(calls, events));
  }

  static List<String> warnings(CallTracks.Counts calls, long events) {
    List<String> warnings = new ArrayList<>();
    if (events == 0) {
      warnings.add("the timeline is empty: it needs calls, their totals, or counters that move");
    }
    if (events > UI_EVENTS) {
      warnings.add(
          ("the timeline has %s, and Perfetto's UI may run out of memory above about %s; cut it"
                  + " with --from, --to or --ranks, or open it with 'trace_processor --httpd'")
              .formatted(Human.count(events, "event"), Human.count(UI_EVENTS)));
    }
    if (calls.backwards() > 0) {
      warnings.add(
          "drew no arrow for %s whose receive ended before the send began"
              .formatted(Human.count(calls.backwards(), "message")));
    }
    if (calls.shortened() > 0) {
      warnings.add(
          "shortened %s that outlasted the enclosing call or region"
              .formatted(Human.count(calls.shortened(), "call")));
    }
    return List.copyOf(warnings);
  }
}
