package weft.diagnose.storage;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weft.diagnose.rule.Subject;
import weft.diagnose.time.Rank;

/** What file calls should take, going by the same calls on other ranks and in the baseline. */
final class Yardsticks {
  /**
   * Calls to compare with.
   *
   * @param sharers how many ranks of their host made them, and so shared its client and link
   */
  record Yardstick(double calls, double bytes, double timeNs, double shortestNs, double sharers) {
    /** By calls or by bytes, whichever is kinder. */
    double expectedNs(Load load) {
      return timeNs * Math.max(load.calls() / calls, bytes > 0 ? load.bytes() / bytes : 0);
    }

    Yardstick plus(Yardstick other) {
      return new Yardstick(
          calls + other.calls, bytes + other.bytes, timeNs + other.timeNs, 0, sharers);
    }
  }

  private record Client(Kind kind, @Nullable String host) {}

  private final Map<Client, Integer> sharers = new HashMap<>();
  private final Map<Kind, List<Load>> peers;
  private final Map<Kind, Yardstick> before = new HashMap<>();

  Yardsticks(Subject subject) {
    boolean hasPeers = Ledger.of(subject).hasPeers();
    List<Load> alike =
        FileCalls.of(subject)
            .where(
                l -> hasPeers && l.rank() != null && l.calls() > 0 && !l.kind().mayBeCollective());
    alike.forEach(load -> sharers.merge(client(load), 1, Integer::sum));
    peers =
        alike.stream()
            .sorted(Comparator.comparingDouble(Yardsticks::unitNs))
            .collect(Collectors.groupingBy(Load::kind));
    // More ranks get less each of the same storage.
    subject
        .baseline()
        .filter(baseline -> baseline.job().ranks().size() == subject.job().ranks().size())
        .map(baseline -> FileCalls.of(baseline).where(load -> load.calls() > 0))
        .orElse(List.of())
        .forEach(load -> before.merge(load.kind().anywhere(), of(load), Yardstick::plus));
  }

  /** The peer at a quantile, counted from the fastest. */
  Optional<Yardstick> peer(Load load, double quantile) {
    List<Load> all = peers.getOrDefault(load.kind(), List.of());
    return load.rank() == null || all.size() < 2
        ? Optional.empty()
        : Optional.of(of(all.get((int) (quantile * (all.size() - 1)))));
  }

  Optional<Yardstick> baseline(Load load) {
    return Optional.ofNullable(before.get(load.kind().anywhere()));
  }

  int sharers(Load load) {
    return sharers.getOrDefault(client(load), 1);
  }

  private Yardstick of(Load load) {
    return new Yardstick(
        load.calls(), load.bytes(), load.timeNs(), load.shortestNs(), sharers(load));
  }

  private static double unitNs(Load load) {
    return load.bytesMoved() > 0 ? load.timeNs() / load.bytesMoved() : load.callNs();
  }

  /** A rank whose host is unknown is taken to have its own. */
  private static Client client(Load load) {
    Rank rank = load.rank();
    return new Client(
        load.kind(), rank == null ? null : rank.host() == null ? "#" + rank.rank() : rank.host());
  }
}
