package weft.source.recording;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weft.source.Exchanges;
import weft.source.HostClocks;
import weft.source.InputFile;
import weft.source.Source;
import weft.source.counters.CounterLog;
import weft.table.RowSink;

/** The traces and counter logs of all hosts of one recording. */
final class Recording implements Source {
  private final List<InputFile> files;
  private @Nullable Surveyed surveyed;

  private record Surveyed(Traces traces, Endpoints endpoints, Sites sites) {}

  Recording(List<InputFile> files) {
    this.files = List.copyOf(files);
  }

  @Override
  public List<InputFile> files() {
    return files;
  }

  @Override
  public void survey(Exchanges exchanges) {
    Traces traces = new Traces(files.stream().filter(f -> !CounterLog.recognizes(f)).toList());
    Endpoints endpoints = new Endpoints(traces.processes());
    Sites sites = new Sites();
    for (RecordedProcess process : traces.processes()) {
      endpoints.rankOf(process).ifPresent(rank -> exchanges.endpoint(rank, process.host()));
    }
    traces.replay(
        process ->
            new ProcessDecoder(
                process,
                endpoints.communicatorsOf(process),
                HostClocks.AGREEING.of(process.host()),
                new Survey(process, endpoints, exchanges, sites)));
    surveyed = new Surveyed(traces, endpoints, sites);
  }

  @Override
  public void read(HostClocks clocks, RowSink sink) {
    Surveyed found = Objects.requireNonNull(surveyed, "survey comes first");
    Endpoints endpoints = found.endpoints();
    found.sites().resolve();
    endpoints.numberTheRest();
    found
        .traces()
        .replay(
            process ->
                endpoints
                    .idOf(process)
                    .map(
                        id ->
                            new ProcessDecoder(
                                process,
                                endpoints.communicatorsOf(process),
                                clocks.of(process.host()),
                                new Rows(process, id, endpoints, found.sites(), sink)))
                    .orElse(null));
    endpoints.writeTheRest(sink);
    found.traces().warnings().forEach(sink::warn);
    files.stream()
        .filter(CounterLog::recognizes)
        .forEach(log -> CounterLog.read(log, clocks, sink));
  }
}
