package weft.source.strace;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weft.source.Exchanges;
import weft.source.HostClocks;
import weft.source.InputFile;
import weft.source.Source;
import weft.table.EndpointRow;
import weft.table.Row;
import weft.table.RowSink;
import weft.units.Human;

/**
 * A recording with the traces that {@code --strace} left in its folder. They are one source, so the
 * system calls go to the recording's own endpoints, as nested in the calls that it holds.
 */
public final class StracedRecording implements Source {
  /** As the recorder's strace.c makes it: rank, host, pid, and the start in nanoseconds. */
  private static final Pattern NAME =
      Pattern.compile(
          "(?:rank(\\d{1,9})|process)@(.+)\\.(\\d{1,9})\\.(\\d{1,19})\\.strace(\\.\\w+)?");

  private record Traced(@Nullable Integer rank, String host, int pid, long startNs) {
    static Traced by(InputFile file) {
      Matcher name = nameOf(file);
      if (!name.matches()) {
        throw new IllegalArgumentException(file.name());
      }
      return new Traced(
          name.group(1) == null ? null : Integer.valueOf(name.group(1)),
          name.group(2),
          Integer.parseInt(name.group(3)),
          Long.parseUnsignedLong(name.group(4)));
    }
  }

  private final Source recording;
  private final List<InputFile> traces;

  private StracedRecording(Source recording, List<InputFile> traces) {
    this.recording = recording;
    this.traces = traces;
  }

  /** The recording with those of {@code traces} that are its own, which are removed from there. */
  public static Source claim(Source recording, List<InputFile> traces) {
    var folder = StraceFormat.folderOf(recording.files().get(0));
    List<InputFile> own =
        traces.stream()
            .filter(file -> isItsTrace(file) && StraceFormat.folderOf(file).equals(folder))
            .toList();
    traces.removeAll(new HashSet<>(own));
    return own.isEmpty() ? recording : new StracedRecording(recording, own);
  }

  /** Whether the file is named as {@code --strace} names them. */
  public static boolean isItsTrace(InputFile file) {
    return nameOf(file).matches();
  }

  @Override
  public List<InputFile> files() {
    return Stream.concat(recording.files().stream(), traces.stream()).toList();
  }

  @Override
  public void survey(Exchanges exchanges) {
    recording.survey(exchanges);
  }

  @Override
  public void read(HostClocks clocks, RowSink sink) {
    EndpointWatch endpoints = new EndpointWatch(sink);
    recording.read(clocks, endpoints);
    Damage damage = new Damage();
    Line line = new Line();
    for (InputFile file : traces) {
      Traced traced = Traced.by(file);
      LongUnaryOperator aligned = clocks.of(traced.host());
      Optional<EndpointRow> endpoint =
          endpoints.claim(traced, aligned.applyAsLong(traced.startNs()));
      if (endpoint.isPresent()) {
        Trace.of(new Glance(file, line))
            .read(
                new TracedProcess(endpoint.get().id(), traced.pid(), null),
                new Totals(sink, aligned, true),
                new RecorderCalls(traced.host()),
                sink,
                damage);
      }
    }
    damage.report(sink);
    if (!endpoints.untracedRanks.isEmpty()) {
      sink.warn(
          "%s had no strace; it must be installed and allowed on every host"
              .formatted(Human.count(endpoints.untracedRanks.size(), "rank")));
    }
  }

  private static Matcher nameOf(InputFile file) {
    return NAME.matcher(String.valueOf(file.path().getFileName()));
  }

  /** Passes a recording's rows on, and keeps its endpoints. */
  private static final class EndpointWatch implements RowSink {
    final Set<Integer> untracedRanks = new HashSet<>();

    private final RowSink sink;
    private final Map<String, List<EndpointRow>> byHost = new HashMap<>();
    private boolean hasRanks;

    EndpointWatch(RowSink sink) {
      this.sink = sink;
    }

    @Override
    public void add(Row row) {
      if (row instanceof EndpointRow endpoint && endpoint.host() != null) {
        byHost.computeIfAbsent(endpoint.host(), host -> new ArrayList<>()).add(endpoint);
        if (endpoint.rank() != null) {
          hasRanks = true;
          untracedRanks.add(endpoint.id());
        }
      }
      sink.add(row);
    }

    @Override
    public void warn(String message) {
      sink.warn(message);
    }

    /**
     * The first to end after the trace began, among the ranks if there are any. A rank may be the
     * child of the script that was traced, so its number serves if its pid does not.
     */
    Optional<EndpointRow> claim(Traced traced, long startNs) {
      Optional<EndpointRow> found =
          byHost.getOrDefault(traced.host(), List.of()).stream()
              .filter(row -> (row.rank() != null) == hasRanks && endOf(row) >= startNs)
              .filter(
                  row ->
                      hasPid(row, traced)
                          || (hasRanks && Objects.equals(row.rank(), traced.rank())))
              .min(
                  Comparator.comparing((EndpointRow row) -> !hasPid(row, traced))
                      .thenComparingLong(EndpointWatch::endOf));
      found.ifPresent(row -> untracedRanks.remove(row.id()));
      return found;
    }

    private static boolean hasPid(EndpointRow row, Traced traced) {
      return Objects.equals(row.pid(), traced.pid());
    }

    private static long endOf(EndpointRow row) {
      return Objects.requireNonNullElse(row.endNs(), Long.MAX_VALUE);
    }
  }
}
