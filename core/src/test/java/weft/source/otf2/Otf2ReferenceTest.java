package weft.source.otf2;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.source.InputFile;
import weft.source.ReadRows;
import weft.table.CallRow;
import weft.table.CounterRow;
import weft.table.MessageRow;

/** Real traces of Score-P, against what otf2-print 3.0.2 lists for them. */
@Tag("reference")
@EnabledIfEnvironmentVariable(named = "WEFT_REFERENCE_DATA", matches = ".+")
class Otf2ReferenceTest {
  private static final Pattern LINE = Pattern.compile("([A-Z_]+) +(\\d+) +(\\d+) *(.*)");
  private static final List<String> OPERATIONS = List.of("BARRIER", "BCAST");

  private record Listed(String type, long location, long tick, String details) {}

  @TempDir Path scratch;

  @ParameterizedTest
  @ValueSource(strings = {"pipit-ping-pong", "pipit-ping-pong-papi", "tracer-stencil4d-32"})
  void decodesEveryEventAsItIsListed(String name) throws IOException {
    Trace.Known trace = new Trace(new Archive(data().resolve(name + "/traces"))).known();
    List<Listed> decoded = new ArrayList<>();
    for (Definitions.Location location : trace.definitions().locations.values()) {
      trace.events(
          location,
          new Doubts(),
          (event, in) ->
              decoded.add(
                  new Listed(event.type.name(), location.id(), event.tick, details(trace, event))));
    }

    assertThat(decoded).isNotEmpty().isEqualTo(listed(name));
  }

  @ParameterizedTest
  @ValueSource(strings = {"pipit-ping-pong", "pipit-ping-pong-papi", "tracer-stencil4d-32"})
  void writesACallForEachEnterAndAMatchedMessageForEachSend(String name) throws IOException {
    List<Listed> listed = listed(name);

    ReadRows rows = TestTrace.read(data().resolve(name + "/traces.otf2"), scratch);

    assertThat(
            rows.all(CallRow.class).stream()
                .sorted(Comparator.comparing(CallRow::endpoint).thenComparing(CallRow::seq))
                .map(call -> call.endpoint() + " Region: \"" + call.name() + "\""))
        .containsExactlyElementsOf(of(listed, "ENTER"));
    assertThat(
            rows.all(MessageRow.class).stream()
                .map(m -> m.src() + " " + message("Receiver", m.dst(), m.tag(), m.bytes())))
        .containsExactlyInAnyOrderElementsOf(of(listed, "MPI_SEND"));
    assertThat(rows.all(MessageRow.class))
        .allMatch(m -> m.recvPostCall() != null && m.recvDoneCall() != null);
    assertThat(rows.all(CounterRow.class)).hasSize(3 * of(listed, "METRIC").size());
    assertThat(rows.warnings).isEmpty();
  }

  private static List<String> of(List<Listed> listed, String type) {
    return listed.stream()
        .filter(event -> event.type().equals(type))
        .map(event -> event.location() + " " + event.details())
        .toList();
  }

  /** By location, and without the ids and locations that follow names. */
  private static List<Listed> listed(String name) throws IOException {
    try (var in = new InputFile(data().resolve(name + ".events.txt.gz")).openText()) {
      return in.lines()
          .map(line -> LINE.matcher(line.replaceAll(" \\(\"Master thread\" <\\d+>\\)| <\\d+>", "")))
          .filter(Matcher::matches)
          .map(
              line ->
                  new Listed(
                      line.group(1),
                      Long.parseLong(line.group(2)),
                      Long.parseLong(line.group(3)),
                      line.group(4)))
          .sorted(Comparator.comparing(Listed::location))
          .toList();
    }
  }

  private static String details(Trace.Known trace, Events event) {
    return switch (event.type) {
      case ENTER, LEAVE ->
          "Region: \"" + Objects.requireNonNull(trace.regions().of(event.subject)).name() + "\"";
      case MPI_SEND -> message("Receiver", event.peer, event.tag, event.bytes);
      case MPI_RECV -> message("Sender", event.peer, event.tag, event.bytes);
      case MPI_IRECV ->
          message("Sender", event.peer, event.tag, event.bytes) + ", Request: " + event.request;
      case MPI_IRECV_REQUEST -> "Request: " + event.request;
      case MPI_COLLECTIVE_END ->
          "Operation: %s, Communicator: \"MPI_COMM_WORLD\", Root: %s, Sent: %d, Received: %d"
              .formatted(
                  OPERATIONS.get(event.operation),
                  event.peer < 0 ? "NONE" : event.peer,
                  event.bytes,
                  event.bytesReceived);
      case MEASUREMENT_ON_OFF -> event.operation == 1 ? "Mode: ON" : "Mode: OFF";
      case METRIC -> {
        List<String> names = trace.definitions().metricNames(event.subject);
        yield "Metric: %d, %d Values: ".formatted(event.subject, event.valueCount)
            + IntStream.range(0, event.valueCount)
                .mapToObj(i -> "(\"%s\"; UINT64; %d)".formatted(names.get(i), event.values[i]))
                .collect(Collectors.joining(", "));
      }
      case PROGRAM_BEGIN ->
          "Name: \"" + trace.definitions().text(event.subject) + "\", 0 Arguments";
      case PROGRAM_END -> "Exit status: UNDEFINED";
      default -> "";
    };
  }

  private static String message(String role, int peer, @Nullable Integer tag, long bytes) {
    return "%s: %d, Communicator: \"MPI_COMM_WORLD\", Tag: %s, Length: %d"
        .formatted(role, peer, tag, bytes);
  }

  private static Path data() {
    return Path.of(Objects.requireNonNull(System.getenv("WEFT_REFERENCE_DATA")), "nic/otf2");
  }
}
