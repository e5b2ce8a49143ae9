package weft.source.capture;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import weft.source.Detail;
import weft.source.HostClocks;
import weft.source.InputFile;
import weft.source.capture.mpi.MessageLayer;
import weft.source.capture.transport.Connections;
import weft.source.capture.transport.Message;
import weft.source.capture.transport.UpperLayer;
import weft.table.EndpointRow;
import weft.table.FlowRow;
import weft.table.MessageRow;
import weft.table.Row;
import weft.table.RowSink;

/**
 * What reading a capture gave: its rows, its warnings, and the messages that the transport passed
 * up.
 */
final class Outcome implements RowSink, UpperLayer {
  /** Such as {@code SEND 100}, or {@code WRITE 100 partial}. */
  final List<String> messages = new ArrayList<>();

  final List<String> warnings = new ArrayList<>();
  private final List<Row> rows = new ArrayList<>();
  private final UpperLayer upper = new MessageLayer(Detail.ALL);
  private int flows;

  static Outcome of(Path folder, TestCapture... captures) throws IOException {
    return of(folder, List.of(captures).stream().map(TestCapture::pcap).toArray(byte[][]::new));
  }

  static Outcome of(Path folder, byte[]... contents) throws IOException {
    List<Path> files = new ArrayList<>();
    for (byte[] content : contents) {
      files.add(Files.write(folder.resolve("capture" + files.size()), content));
    }
    return of(files);
  }

  static Outcome of(List<Path> files) {
    Outcome outcome = new Outcome();
    new CaptureFormat(detail -> outcome)
        .group(files.stream().map(InputFile::new).toList())
        .forEach(source -> source.read(HostClocks.AGREEING, outcome));
    return outcome;
  }

  <T extends Row> List<T> rows(Class<T> type) {
    return rows.stream().filter(type::isInstance).map(type::cast).toList();
  }

  FlowRow flowTo(long qp) {
    return rows(FlowRow.class).stream()
        .filter(flow -> Objects.equals(flow.qp(), qp))
        .findFirst()
        .orElseThrow();
  }

  long sum(ToLongFunction<FlowRow> column) {
    return rows(FlowRow.class).stream().mapToLong(column).sum();
  }

  /** As the transport told them apart, before rows were joined. */
  int flows() {
    return flows;
  }

  /** A rank, or else an address. */
  String name(int endpoint) {
    EndpointRow row =
        rows(EndpointRow.class).stream().filter(e -> e.id() == endpoint).findAny().orElseThrow();
    return String.valueOf(row.rank() == null ? row.address() : row.rank());
  }

  /** Lines of "source destination messages bytes". */
  List<String> matrix() {
    Map<String, List<MessageRow>> pairs =
        rows(MessageRow.class).stream()
            .collect(
                Collectors.groupingBy(
                    m -> name(m.src()) + " " + name(m.dst()), TreeMap::new, Collectors.toList()));
    return pairs.entrySet().stream()
        .map(
            pair ->
                "%s %d %d"
                    .formatted(
                        pair.getKey(),
                        pair.getValue().stream().mapToLong(MessageRow::count).sum(),
                        pair.getValue().stream().mapToLong(MessageRow::bytes).sum()))
        .toList();
  }

  @Override
  public void add(Row row) {
    rows.add(row);
  }

  @Override
  public void warn(String message) {
    warnings.add(message);
  }

  @Override
  public void message(Message message) {
    messages.add(
        message.operation() + " " + message.length() + (message.isWhole() ? "" : " partial"));
    upper.message(message);
  }

  @Override
  public Placement finish(Connections connections, RowSink sink) {
    flows = connections.flows().size();
    return upper.finish(connections, sink);
  }
}
