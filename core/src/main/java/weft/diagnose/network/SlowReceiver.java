package weft.diagnose.network;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import weft.diagnose.rule.Subject;
import weft.diagnose.time.Transfer;

/**
 * A host whose large messages came in slowly, while those that it sent were as fast as any.
 *
 * @param factor how many times as long as those to other hosts they took
 */
record SlowReceiver(String host, double factor, double lostNs) {
  /** With fewer, there is no usual host to compare with. */
  private static final int LEAST_HOSTS = 3;

  private static final int LEAST_MESSAGES = 8;

  /** A host that gets more than the others is slow for that reason. */
  private static final double MOST_LOAD = 1.2;

  static Optional<SlowReceiver> find(Subject subject) {
    List<Transfer> bulk =
        Transfers.messages(subject.split().transfers()).stream()
            .filter(one -> one.bytes() >= Transfers.BULK_BYTES && Transfers.leavesHost(one))
            .toList();
    List<Transfer> timed = bulk.stream().filter(Transfer::timed).toList();
    Map<String, Double> in = nsPerByte(timed, Transfers::toHost);
    if (in.size() < LEAST_HOSTS) {
      return Optional.empty();
    }
    Map<String, Double> out = nsPerByte(timed, Transfers::fromHost);
    double usual = in.values().stream().sorted().toList().get((in.size() - 1) / 2);
    Map.Entry<String, Double> slowest =
        Collections.max(in.entrySet(), Map.Entry.comparingByValue());
    Map<String, List<Transfer>> received = Transfers.by(bulk, Transfers::toHost);
    double load = Transfers.bytes(received.getOrDefault(slowest.getKey(), List.of()));
    boolean standsOut =
        slowest.getValue() > 2 * usual
            && out.getOrDefault(slowest.getKey(), Double.MAX_VALUE) < Slowdown.LEAST_FACTOR * usual
            && load <= MOST_LOAD * Transfers.bytes(bulk) / received.size();
    if (!standsOut || usual == 0) {
      return Optional.empty();
    }
    String host = slowest.getKey();
    double factor = slowest.getValue() / usual;
    // A call that completes messages in both directions shares its time among them.
    double costNs =
        Transfers.costNs(
            subject,
            bulk.stream()
                .filter(
                    one ->
                        Transfers.toHost(one).equals(host)
                            || Transfers.fromHost(one).equals(host)));
    return Optional.of(new SlowReceiver(host, factor, costNs * (1 - 1 / factor)));
  }

  /** Of each host's faster messages, so that a stretch of congestion does not count. */
  private static Map<String, Double> nsPerByte(
      List<Transfer> timed, Function<Transfer, String> host) {
    Map<String, Double> times = new TreeMap<>();
    Transfers.by(timed, host)
        .forEach(
            (name, own) -> {
              if (own.size() >= LEAST_MESSAGES) {
                times.put(
                    name,
                    Transfers.quantile(own, one -> (double) one.durationNs() / one.bytes(), 0.1));
              }
            });
    return times;
  }
}
