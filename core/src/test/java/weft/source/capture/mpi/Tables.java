package weft.source.capture.mpi;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import weft.table.EndpointRow;
import weft.table.MessageRow;
import weft.table.Row;
import weft.table.RowSink;

/** Keeps the endpoints, messages and warnings of a capture. */
final class Tables implements RowSink {
  record Volume(long messages, long bytes) {
    Volume plus(Volume other) {
      return new Volume(messages + other.messages, bytes + other.bytes);
    }
  }

  final Map<Integer, EndpointRow> endpoints = new HashMap<>();
  final List<MessageRow> messages = new ArrayList<>();
  final List<String> warnings = new ArrayList<>();

  @Override
  public void add(Row row) {
    if (row instanceof EndpointRow endpoint) {
      endpoints.put(endpoint.id(), endpoint);
    } else if (row instanceof MessageRow message) {
      messages.add(message);
    }
  }

  @Override
  public void warn(String message) {
    warnings.add(message);
  }

  /** By {@code src>dst}, each a rank or else an address. */
  Map<String, Volume> pairs() {
    return pairs(message -> true);
  }

  Map<String, Volume> pairs(Predicate<MessageRow> selected) {
    Map<String, Volume> pairs = new TreeMap<>();
    messages.stream()
        .filter(selected)
        .forEach(
            row -> pairs.merge(pairOf(row), new Volume(row.count(), row.bytes()), Volume::plus));
    return pairs;
  }

  Map<String, Volume> pairsOfJob(String job) {
    return pairs(
        row -> job.equals(endpoint(row.src()).job()) && job.equals(endpoint(row.dst()).job()));
  }

  String pairOf(MessageRow row) {
    return label(row.src()) + ">" + label(row.dst());
  }

  EndpointRow endpoint(int id) {
    return Objects.requireNonNull(endpoints.get(id));
  }

  private String label(int id) {
    EndpointRow endpoint = endpoint(id);
    return String.valueOf(endpoint.rank() == null ? endpoint.address() : endpoint.rank());
  }
}
