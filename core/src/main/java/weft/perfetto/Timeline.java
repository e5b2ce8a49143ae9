package weft.perfetto;

import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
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
   * What to write, and how.
   *
   * @param range whatever touches it is written whole
   * @param ranks null for every process and host
   */
  public record Options(TimeRange range, @Nullable RankSet ranks, boolean compressed) {}

  /** What the trace holds. */
  public record Summary(long slices, long arrows, long counterValues) {}

  private final Dataset data;
  private final Options options;
  private final long uiEvents;
  private final Consumer<String> warnings;

  Timeline(Dataset data, Options options, long uiEvents, Consumer<String> warnings) {
    this.data = data;
    this.options = options;
    this.uiEvents = uiEvents;
    this.warnings = warnings;
  }

  /** A file that is already there stays whole until the new trace replaces it. */
  public static Summary write(Dataset data, Options options, Path file, Consumer<String> warnings) {
    return OutputFile.write(
        file, SUFFIXES, new Timeline(data, options, UI_EVENTS, warnings)::write);
  }

  Summary write(OutputStream out) {
    long originNs = data.span().map(TimeRange::startNs).orElse(0L);
    TraceStream trace = new TraceStream(out, options.compressed(), originNs);
    Layout layout = new Layout(data, options.ranks(), trace);
    // Where the calls alone are too many, say so before the user has waited for them.
    boolean warned = warnIfTooLarge(CallTracks.count(data, options.range(), layout), "call");
    CallTracks.Counts calls = CallTracks.write(data, options.range(), layout);
    long slices = calls.slices() + TotalsTracks.write(data, options.range(), layout);
    CounterTracks.write(data, options.range(), layout, trace);
    WireTracks.write(data, options.range(), layout, trace);
    IoTracks.write(data, options.range(), layout, trace);
    trace.flush();
    long events = slices + calls.arrows() + trace.counterValues();
    if (events == 0) {
      warnings.accept(
          "the timeline is empty: it needs calls, their totals, packets, or counters that move");
    } else if (!warned) {
      warnIfTooLarge(events, "event");
    }
    warnOfChanges(calls);
    return new Summary(slices, calls.arrows(), trace.counterValues());
  }

  private boolean warnIfTooLarge(long count, String noun) {
    if (count > uiEvents) {
      warnings.accept(
          ("the timeline has %s, which may be more than Perfetto's UI has memory for; cut it with"
                  + " --from, --to or --ranks, or open it with 'trace_processor --httpd'")
              .formatted(Human.count(count, noun)));
    }
    return count > uiEvents;
  }

  private void warnOfChanges(CallTracks.Counts calls) {
    if (calls.backwards() > 0) {
      warnings.accept(
          "drew no arrow for %s whose receive ended before the send began"
              .formatted(Human.count(calls.backwards(), "message")));
    }
    if (calls.shortened() > 0) {
      warnings.accept(
          "shortened %s that outlasted the enclosing call or region"
              .formatted(Human.count(calls.shortened(), "call")));
    }
  }
}
