package weft.replay;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import weft.replay.Collective.Member;

/**
 * Finds exchanges whose two directions took turns. Over TCP, all from one rank to another shares a
 * socket. A receiver that knows of a long message before it posts the receive asks for it before it
 * announces its own, and the request for that one then waits behind the first one's data. The late
 * rank is early next time, so a program can stay in this state, at half its speed.
 */
final class SocketOrder {
  /** The second must end later by at least this share of the time that it needs. */
  private static final double LAG = 0.5;

  private SocketOrder() {}

  static void mark(List<List<Call>> threads, Spread spread) {
    for (List<Call> thread : threads) {
      Map<Integer, List<Message>> askedEarly = new HashMap<>();
      long progressNs = -1;
      for (Call call : thread) {
        for (Message message : call.receives) {
          if (isComplete(message)
              && spread.apart(message.from, message.to)
              && message.sendPost.startNs < progressNs) {
            askedEarly.computeIfAbsent(message.from, peer -> new ArrayList<>()).add(message);
          }
        }
        for (Message message : call.sends) {
          List<Message> firsts = askedEarly.get(message.to);
          if (firsts != null && isComplete(message)) {
            firsts.removeIf(first -> endNs(first) <= call.startNs);
            if (!firsts.isEmpty() && lags(message, firsts.get(firsts.size() - 1))) {
              message.behind = firsts.get(firsts.size() - 1);
            }
          }
        }
        progressNs = call.awaited > 0 || call.isIdle() ? call.endNs : progressNs;
      }
    }
  }

  /** Of two ranks that took turns in a collective, the one that answered left first. */
  static int answerer(Algorithm algorithm, long bytes, List<Member> members, Spread spread) {
    if (members.size() != 2) {
      return Algorithm.NOBODY;
    }
    Call one = members.get(0).post();
    Call other = members.get(1).post();
    Algorithm.Round round = algorithm.round(2, 0, 0, bytes);
    long turnNs =
        (Math.max(one.endNs, other.endNs) - Math.max(one.startNs, other.startNs))
            / (2L * algorithm.rounds(2));
    boolean tookTurns =
        round.to() == round.from()
            && round.bytes() > Protocols.USUAL_EAGER_BYTES
            && spread.apart(one.rank, other.rank)
            && !one.name.startsWith("MPI_I")
            && Math.abs(one.endNs - other.endNs) >= LAG * turnNs;
    return !tookTurns ? Algorithm.NOBODY : one.endNs < other.endNs ? 0 : 1;
  }

  private static boolean isComplete(Message message) {
    return message.protocol == Message.Protocol.RENDEZVOUS && message.receiveDone != null;
  }

  private static boolean lags(Message second, Message first) {
    double firstNs = endNs(first) - second.sendPost.startNs;
    return endNs(second) - endNs(first)
        >= LAG * firstNs * Math.min(1, (double) second.bytes / first.bytes);
  }

  private static long endNs(Message message) {
    return message.receiveDone == null ? 0 : message.receiveDone.endNs;
  }
}
