package weft.diagnose.network;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import weft.diagnose.rule.Subject;
import weft.diagnose.time.Transfer;
import weft.units.Human;

/** Finds congestion that lasts the whole run, by what large messages need at the links' rate. */
final class LinkRate {
  /** For the handshake of a large message, generously. */
  private static final double START_NS = 10_000;

  /** The messages that one host sent, or those that it received. */
  private record Link(ByteCount begun, ByteCount done) {
    double bytesAlongside(Transfer one) {
      return begun.before(one.doneNs()) - done.before(one.startNs() + 1);
    }
  }

  private LinkRate() {}

  static Optional<Slowdown> find(Subject subject, List<Transfer> transfers) {
    List<Transfer> bulk =
        Transfers.messages(transfers).stream()
            .filter(one -> one.bytes() >= Transfers.BULK_BYTES && Transfers.leavesHost(one))
            .toList();
    OptionalDouble cabled = Cabling.of(subject).bytesPerSecond();
    OptionalDouble rate = cabled.isPresent() ? cabled : sustainedRate(subject);
    if (bulk.isEmpty() || rate.isEmpty()) {
      return Optional.empty();
    }
    Map<String, Link> out = links(bulk, Transfers::fromHost);
    Map<String, Link> in = links(bulk, Transfers::toHost);
    List<Transfer> slow = new ArrayList<>();
    double lostNs = 0;
    for (Transfer one : bulk) {
      // The job's own messages on the two hosts' links are no congestion.
      double bytes =
          Math.max(
              requireNonNull(out.get(Transfers.fromHost(one))).bytesAlongside(one),
              requireNonNull(in.get(Transfers.toHost(one))).bytesAlongside(one));
      double freeNs = START_NS + 1e9 * bytes / rate.getAsDouble();
      if (one.timed() && one.durationNs() > Slowdown.LEAST_FACTOR * freeNs) {
        slow.add(one);
        lostNs += one.costNs() * (1 - freeNs / one.durationNs());
      }
    }
    if (slow.isEmpty()) {
      return Optional.empty();
    }
    String evidence =
        "%s of the large messages moved at a median %s, %s %s, above all those of %s."
            .formatted(
                Human.share(Transfers.count(slow) / Transfers.count(bulk)),
                Human.bytesPerSecond(
                    Transfers.quantile(slow, one -> 1e9 * one.bytes() / one.durationNs(), 0.5)),
                cabled.isPresent() ? "on links of" : "while one host kept up",
                Human.bytesPerSecond(rate.getAsDouble()),
                Transfers.costliestPlace(slow));
    return Optional.of(
        new Slowdown(
            Slowdown.Basis.LINK_RATE,
            Stretches.of(Transfers.range(slow)),
            subject.perRank(lostNs),
            evidence));
  }

  /** The links of one cluster are alike, so each can carry what the busiest did on average. */
  private static OptionalDouble sustainedRate(Subject subject) {
    return Readings.of(subject).anywhere(Readings.SENT).stream()
        .mapToDouble(sent -> sent.curve().mean())
        .filter(rate -> rate > 0)
        .max();
  }

  private static Map<String, Link> links(List<Transfer> bulk, Function<Transfer, String> host) {
    Map<String, Link> links = new HashMap<>();
    Transfers.by(bulk, host)
        .forEach(
            (name, own) ->
                links.put(
                    name,
                    new Link(
                        new ByteCount(own, Transfer::startNs),
                        new ByteCount(own, Transfer::doneNs))));
    return links;
  }
}
