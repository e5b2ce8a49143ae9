package weft.source.capture;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Pairs flows by their acknowledgements. One with PSN p answers a flow in the other direction that
 * sent p. Several may have, since UCX starts every connection at 0, so the vote is shared among
 * them, and the more recently one sent it, the larger its share.
 *
 * <p>Recent requests are in a ring, chained by a hash of their route and PSN.
 */
final class Election {
  private static final int RING = 1 << 13;
  private static final int MOST_SENDERS = 64;
  private static final int ENOUGH_VOTES = 1024;
  private static final double LEAST_AGE_NS = 1000;

  private record Pair(FlowState a, FlowState b, double votes, double confidence) {}

  // Requests are numbered from 1, and request n is at n % RING until it is overwritten.
  private final long[] latest = new long[RING];
  private final long[] previous = new long[RING];
  private final long[] keys = new long[RING];
  private final long[] timesNs = new long[RING];
  private final int[] senders = new int[RING];
  private long requests;

  private final int[] found = new int[MOST_SENDERS];
  private final List<FlowState> flows;

  /** {@code flows} is by id, and grows. */
  Election(List<FlowState> flows) {
    this.flows = flows;
  }

  void request(FlowState flow, Packet packet) {
    long key = Packet.mix(flow.route, packet.psn);
    int slot = slot(++requests);
    keys[slot] = key;
    timesNs[slot] = packet.timeNs;
    senders[slot] = flow.flow.id();
    previous[slot] = latest[slot(key)];
    latest[slot(key)] = requests;
  }

  void acknowledgement(FlowState flow, Packet packet) {
    Ballot ballot = flow.ballot;
    if (ballot != null && ballot.cast() >= ENOUGH_VOTES) {
      return;
    }
    int count = findSenders(Packet.mix(flow.routeBack, packet.psn), flow);
    if (count == 0) {
      return;
    }
    if (ballot == null) {
      ballot = new Ballot();
      flow.ballot = ballot;
    }
    ballot.open(packet.psn);
    double total = 0;
    for (int i = 0; i < count; i++) {
      total += weight(found[i], packet);
    }
    for (int i = 0; i < count; i++) {
      ballot.give(flows.get(senders[found[i]]), weight(found[i], packet) / total);
    }
  }

  /** Pairs the flows that have no partner yet, the clearest first, by the votes of both. */
  void decide() {
    List<Pair> pairs = new ArrayList<>();
    for (FlowState flow : flows) {
      Ballot ballot = flow.ballot;
      for (int i = 0; ballot != null && i < ballot.size(); i++) {
        pairs.add(pair(flow, ballot, ballot.candidate(i)));
      }
    }
    pairs.sort(
        Comparator.comparingDouble(Pair::confidence).thenComparingDouble(Pair::votes).reversed());
    for (Pair pair : pairs) {
      if (pair.votes() > 0 && pair.a().partner == null && pair.b().partner == null) {
        pair.a().pairWith(pair.b(), pair.confidence());
      }
    }
  }

  private static Pair pair(FlowState flow, Ballot ballot, FlowState other) {
    Ballot back = other.ballot;
    double votes = ballot.votesFor(other) + (back == null ? 0 : back.votesFor(flow));
    int cast = ballot.cast() + (back == null ? 0 : back.cast());
    return new Pair(flow, other, votes, Math.min(1, votes / cast));
  }

  private int findSenders(long key, FlowState asking) {
    int count = 0;
    long request = latest[slot(key)];
    for (int step = 0; step < MOST_SENDERS && request > Math.max(0, requests - RING); step++) {
      int slot = slot(request);
      FlowState sender = flows.get(senders[slot]);
      if (keys[slot] == key && !sender.closed && !sender.equals(asking)) {
        found[count++] = slot;
      }
      request = previous[slot];
    }
    return count;
  }

  private double weight(int slot, Packet acknowledgement) {
    return 1 / (Math.abs(acknowledgement.timeNs - timesNs[slot]) + LEAST_AGE_NS);
  }

  private static int slot(long number) {
    return (int) number & (RING - 1);
  }
}
