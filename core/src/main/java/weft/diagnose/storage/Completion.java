package weft.diagnose.storage;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.diagnose.time.Rank;

/** Gives each load what only the others can tell of it. */
final class Completion {
  private record Key(@Nullable Rank rank, String api, Operation operation) {}

  private final List<Load> loads;
  private final Map<Key, Double> bytes = new HashMap<>();
  private final Map<Key, Double> calls = new HashMap<>();
  private final Map<Kind, Double> leastCallNs = new HashMap<>();

  Completion(List<Load> loads) {
    this.loads = loads;
    for (Load load : loads) {
      bytes.merge(key(load, load.operation()), load.bytesMoved(), Double::sum);
      calls.merge(key(load, load.operation()), load.calls(), Double::sum);
      if (waitsForOthers(load)) {
        leastCallNs.merge(load.kind(), load.callNs(), Math::min);
      }
    }
  }

  List<Load> loads() {
    return loads.stream()
        .filter(load -> load.timeNs() > 0 && load.operation() != Operation.OTHER)
        .map(this::complete)
        .toList();
  }

  private Load complete(Load load) {
    boolean lumped = load.kind().isLumped();
    double count = lumped ? sum(calls, load, Operation.METADATA) : load.calls();
    // The rank that enters a collective last waits for nobody, so its time is that of the I/O.
    double timeNs =
        waitsForOthers(load) ? leastCallNs.getOrDefault(load.kind(), 0.0) * count : load.timeNs();
    return new Load(
        load.id(),
        load.rank(),
        load.kind(),
        count,
        lumped ? count : load.requests(),
        bytesOf(load),
        timeNs,
        load.shortestNs(),
        Math.min(timeNs, load.longestNs()),
        load.range());
  }

  private double bytesOf(Load load) {
    double part = load.calls() / Math.max(1, sum(calls, load, load.operation()));
    double written = sum(bytes, load, Operation.WRITE);
    return switch (load.operation()) {
      case READ, WRITE -> load.bytes();
      case FLUSH, CLOSE -> part * written;
      case SEEK -> part * (written + sum(bytes, load, Operation.READ));
      case METADATA, OTHER -> 0;
    };
  }

  private static boolean waitsForOthers(Load load) {
    return load.kind().mayBeCollective() && load.kind().place().name().startsWith("MPI_");
  }

  /** A stream's data may be flushed through its descriptor, so both layers count as one. */
  private static Key key(Load load, Operation operation) {
    String api = load.kind().api();
    return new Key(load.rank(), operation == Operation.METADATA ? api : "", operation);
  }

  private static double sum(Map<Key, Double> sums, Load load, Operation operation) {
    return sums.getOrDefault(key(load, operation), 0.0);
  }
}
