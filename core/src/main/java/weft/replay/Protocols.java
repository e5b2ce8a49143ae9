package weft.replay;

import java.util.List;
import weft.replay.Message.Protocol;

/**
 * Tells from the recorded order of calls how the library moved each message, and who waits for it.
 */
final class Protocols {
  /** Just under Open MPI's limit over TCP. It holds unless the run shows another. */
  static final long USUAL_EAGER_BYTES = 63 << 10;

  /** Shorter sends are held up by full buffers, if at all, and not by a rendezvous. */
  private static final long ALWAYS_EAGER_BYTES = 1 << 10;

  /** More than a call needs for its own work, even through the kernel. Each byte adds 1 ns. */
  private static final long CALL_NS = 20_000;

  private Protocols() {}

  /** Ties the messages to their calls, and returns the limit of eager messages between hosts. */
  static long settle(List<Message> messages, Spread spread) {
    long remoteLimit = eagerBytes(messages, spread, true);
    long localLimit = eagerBytes(messages, spread, false);
    for (Message message : messages) {
      boolean remote = spread.apart(message.from, message.to);
      boolean agreed =
          message.bytes > (remote ? remoteLimit : localLimit) || hasMode(message, "ss");
      if (message.protocol == Protocol.EAGER
          && agreed
          && !hasMode(message, "bs")
          && !wentUnasked(message)) {
        message.protocol = Protocol.RENDEZVOUS;
      }
      tie(message, remote);
    }
    return remoteLimit;
  }

  static void setOwnTimes(List<List<Call>> threads) {
    for (List<Call> thread : threads) {
      long unreceivedUntilNs = 0;
      for (Call call : thread) {
        long bytes = call.awaitedBytes;
        boolean backlog = !call.sends.isEmpty() && unreceivedUntilNs > call.startNs;
        for (Message message : call.sends) {
          bytes += message.bytes;
          if (message.receiveDone != null && message.bytes > ALWAYS_EAGER_BYTES) {
            unreceivedUntilNs = Math.max(unreceivedUntilNs, message.receiveDone.endNs);
          }
        }
        long workNs = Math.min(call.durationNs(), CALL_NS + bytes);
        if (call.awaited == 0) {
          // A send behind others may have waited for room, which is the network's doing.
          call.ownNs = backlog ? workNs : call.durationNs();
        } else if (foundAllThere(call)) {
          call.ownNs = workNs;
        }
      }
    }
  }

  private static boolean foundAllThere(Call call) {
    return call.joined.isEmpty()
        && !call.partners.isEmpty()
        && call.partners.stream().allMatch(p -> call.startNs - p.startNs > call.durationNs());
  }

  private static void tie(Message message, boolean remote) {
    message.sendPost.sends.add(message);
    if (message.receivePost != null) {
      message.receivePost.receives.add(message);
    }
    if (message.receiveDone != null) {
      message.receiveDone.await(message.bytes, remote);
      message.receiveDone.partners.add(message.sendPost);
      message.receiveDone.receivesAny = true;
    }
    if (message.sendDone != null && message.protocol != Protocol.EAGER) {
      message.sendDone.await(message.bytes, remote);
      if (message.receivePost != null && message.protocol == Protocol.RENDEZVOUS) {
        message.sendDone.partners.add(message.receivePost);
      }
    }
  }

  /** No less than any that went before its receive was posted, and less than any that was held. */
  private static long eagerBytes(List<Message> messages, Spread spread, boolean remote) {
    List<Message> plain =
        messages.stream()
            .filter(message -> spread.apart(message.from, message.to) == remote)
            .filter(message -> !hasMode(message, "bs") && !hasMode(message, "ss"))
            .toList();
    long least =
        plain.stream()
            .filter(Protocols::wentUnasked)
            .mapToLong(message -> message.bytes)
            .reduce(ALWAYS_EAGER_BYTES, Math::max);
    long most =
        plain.stream()
            .filter(message -> message.bytes > least && wasHeld(message))
            .mapToLong(message -> message.bytes - 1)
            .reduce(USUAL_EAGER_BYTES, Math::min);
    return Math.max(least, most);
  }

  private static boolean wentUnasked(Message message) {
    return message.sendDone != null
        && message.receivePost != null
        && message.sendDone.endNs < message.receivePost.startNs;
  }

  /** Any other call may have been waiting for something else. */
  private static boolean wasHeld(Message message) {
    return message.sendPost.name.equals("MPI_Send")
        && message.receivePost != null
        && message.receivePost.startNs - message.sendPost.startNs > 2 * (CALL_NS + message.bytes)
        && !wentUnasked(message);
  }

  /** "ss" is MPI_Ssend and MPI_Issend, and "bs" the buffered two. */
  private static boolean hasMode(Message message, String mode) {
    String name = message.sendPost.name;
    return name.endsWith("send") && name.regionMatches(true, name.length() - 5, mode, 0, 2);
  }
}
