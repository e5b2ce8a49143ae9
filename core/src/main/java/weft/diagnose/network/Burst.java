package weft.diagnose.network;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import weft.diagnose.rule.Finding;
import weft.diagnose.rule.Subject;
import weft.diagnose.time.Place;
import weft.diagnose.time.Rank;
import weft.diagnose.time.Transfer;
import weft.table.TimeRange;

/**
 * Transfers from several ranks to one that were under way together.
 *
 * @param senders how many ranks
 * @param hosts how many of their hosts, other than the receiver's
 * @param bytes what the receiver got; for a gather, in one call
 * @param count how many such bursts the transfers stand for
 */
record Burst(
    Rank receiver, List<Transfer> transfers, int senders, int hosts, double bytes, double count) {

  /** In a stencil or an all-to-all, the senders receive about as much, and no link stands out. */
  private static final double LEAST_CONCENTRATION = 3;

  /** A sample has only the slow ones of most moments. Then the whole run has to show a focus. */
  private static final double LEAST_IN_A_SAMPLE = 1.5;

  // A root's own call counts what it receives, or its own part only.
  private static final String GATHERS =
      """
      SELECT c.name, c.site, r.endpoint, count(DISTINCT c.endpoint), count(DISTINCT e.host)
          FILTER (e.host <> h.host), sum(c.bytes)::DOUBLE, sum(c.count)::DOUBLE
      FROM calls c JOIN communicators r ON (r.id, r.position) = (c.comm, c.root) AND r.side IS NULL
      JOIN endpoints e ON e.id = c.endpoint JOIN endpoints h ON h.id = r.endpoint
      WHERE c.name IN ('MPI_Gather', 'MPI_Gatherv') AND c.endpoint <> r.endpoint AND c.bytes > 0
        AND %s
      GROUP BY 1, 2, 3 QUALIFY count(*) OVER (PARTITION BY c.name, c.site) = 1 ORDER BY ALL
      """;

  private record Gather(
      String name,
      @Nullable String site,
      int root,
      int senders,
      int hosts,
      double bytes,
      double calls) {}

  /** With a link for each sender, the transfers would have taken the time of one. */
  double lostNs() {
    return transfers.stream().mapToDouble(Transfer::costNs).sum() * (1 - 1.0 / senders);
  }

  /** Those of messages, where the receiver got far more than its senders did. */
  static List<Burst> ofMessages(List<Transfer> transfers, Predicate<Burst> wanted) {
    List<Burst> bursts = new ArrayList<>();
    for (List<Transfer> ofPlace :
        Transfers.by(Transfers.messages(transfers), Transfer::place).values()) {
      Map<Rank, List<Transfer>> received = Transfers.by(ofPlace, Transfer::dst);
      Map<Rank, ByteCount> inboxes = new HashMap<>();
      received.forEach((dst, own) -> inboxes.put(dst, new ByteCount(own, Transfer::sentNs)));
      boolean sampled = ofPlace.stream().anyMatch(one -> one.weight() > 1);
      double meanBytes = Transfers.bytes(ofPlace) / Transfers.by(ofPlace, Burst::sender).size();
      for (List<Transfer> own : received.values()) {
        if (!sampled || Transfers.bytes(own) >= LEAST_IN_A_SAMPLE * meanBytes) {
          split(own.stream().sorted(Comparator.comparingLong(Transfer::sentNs)).toList()).stream()
              .filter(wanted.and(burst -> burst.isConcentrated(inboxes)))
              .forEach(bursts::add);
        }
      }
    }
    return bursts;
  }

  /** One for each line that always gathers to the same root. */
  static List<Burst> ofGathers(Subject subject, List<Transfer> transfers) {
    Map<Place, List<Transfer>> places =
        Transfers.by(
            transfers.stream().filter(one -> one.place().name().startsWith("MPI_Gather")).toList(),
            Transfer::place);
    if (places.isEmpty()) {
      return List.of();
    }
    List<Burst> bursts = new ArrayList<>();
    for (Gather one :
        subject.data().list(Gather.class, GATHERS.formatted(subject.job().owns("c.endpoint")))) {
      List<Transfer> parts = places.getOrDefault(new Place(one.name, one.site), List.of());
      double count = one.calls / one.senders;
      subject.job().ranks().stream()
          .filter(rank -> rank.endpoint() == one.root && !parts.isEmpty())
          .map(root -> new Burst(root, parts, one.senders, one.hosts, one.bytes / count, count))
          .forEach(bursts::add);
    }
    return bursts;
  }

  /** A burst takes the messages that were sent before any of them had arrived. */
  private static List<Burst> split(List<Transfer> received) {
    List<Burst> bursts = new ArrayList<>();
    int first = 0;
    long doneNs = Long.MIN_VALUE;
    for (int at = 0; at <= received.size(); at++) {
      if (at > first && (at == received.size() || received.get(at).sentNs() >= doneNs)) {
        bursts.add(of(received.subList(first, at)));
        first = at;
      }
      if (at < received.size()) {
        long ownNs = received.get(at).doneNs();
        doneNs = at == first ? ownNs : Math.min(doneNs, ownNs);
      }
    }
    return bursts;
  }

  private static Burst of(List<Transfer> together) {
    Rank receiver = together.get(0).dst();
    List<Rank> senders = together.stream().map(Burst::sender).distinct().toList();
    long hosts =
        Finding.hosts(senders).stream().filter(host -> !host.equals(receiver.host())).count();
    double bytes = together.stream().mapToDouble(Transfer::bytes).sum();
    return new Burst(
        receiver, together, senders.size(), (int) hosts, bytes, together.get(0).weight());
  }

  private boolean isConcentrated(Map<Rank, ByteCount> inboxes) {
    TimeRange range = Transfers.range(transfers);
    // Senders that are out of step get theirs somewhat sooner or later.
    long fromNs = range.startNs() - range.durationNs();
    long untilNs = range.endNs() + range.durationNs();
    double theirs =
        transfers.stream()
            .map(Burst::sender)
            .distinct()
            .map(inboxes::get)
            .filter(Objects::nonNull)
            .mapToDouble(inbox -> inbox.before(untilNs) - inbox.before(fromNs))
            .sum();
    return bytes >= LEAST_CONCENTRATION * theirs / senders;
  }

  private static Rank sender(Transfer message) {
    return Objects.requireNonNull(message.src());
  }
}
