package weft.source.capture.mpi;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.source.capture.transport.Address;
import weft.source.capture.transport.Flow;
import weft.source.capture.transport.Head;
import weft.source.capture.transport.Message;
import weft.source.capture.transport.Service;

/**
 * Follows how UCX processes meet. Each owns one datagram queue pair, greets its peers from it, and
 * tells them there which queue pair it has made for their connection.
 */
final class UcxSetup {
  /** The processes at the two ends of a flow. */
  record Ends(Peer sender, Peer receiver) {}

  private record QueuePair(Address address, int number) {}

  private static final int GREETING_KIND_AT = 8;
  private static final int GREETING_REQUEST = 1;
  private static final int GREETING_REPLY = 2;
  private static final int HOST_AT = 28;
  private static final int PID_AT = 44;
  private static final int GREETING_BYTES = 48;
  // UCX cuts a host's name to this length, which can make those of several hosts equal.
  private static final int CUT_HOST_CHARS = 15;

  private static final int LAST_WIREUP_KIND = 5;
  private static final int ERROR_MODE_AT = 1;
  private static final int ADDRESS_HEADER_AT = 20;
  private static final int VERSION_AND_UUID_FLAG = 0x2F;
  private static final int FIRST_VERSION_WITH_UUID = 0x20;
  private static final int UUID_AT = 21;
  private static final int DEVICES_AT = 29;

  // An entry for rc_verbs: "endpoint address follows", its length, flags, the queue pair, the lane.
  private static final int LAST_FLAG = 0x80;
  private static final int ENDPOINT_FOLLOWS = 0x40;
  private static final int ENDPOINT_BYTES = 4;
  private static final int ENTRY_BYTES = 7;
  private static final int MAX_LANES = 8;

  private final Map<QueuePair, Peer> datagramOwners = new HashMap<>();
  private final Map<QueuePair, Ends> announced = new HashMap<>();
  private final Map<Address, String> hosts = new HashMap<>();

  /** The ends of a flow that begins now, if the setup knows them. */
  @Nullable Ends claim(Flow flow) {
    if (flow.service() == Service.UD) {
      return new Ends(
          datagramOwner(flow.source(), flow.sourceQp()),
          datagramOwner(flow.destination(), flow.destinationQp()));
    }
    Ends ends = announced.remove(new QueuePair(flow.destination(), flow.destinationQp()));
    // A queue pair that was announced but never used may since have gone to another program.
    return ends != null && ends.sender().address().equals(flow.source()) ? ends : null;
  }

  String hostOf(Address address) {
    String host = hosts.get(address);
    return host == null ? address.text() : host;
  }

  /** Reads a control datagram, which names the sender's host and process id. */
  Fit greeting(Track track, Message message) {
    Head head = message.head();
    if (message.length() < GREETING_BYTES) {
      return Fit.MISFIT;
    }
    if (head.limit() < GREETING_KIND_AT + Integer.BYTES) {
      return Fit.CUT;
    }
    int kind = head.get(GREETING_KIND_AT);
    if (kind != GREETING_REQUEST && kind != GREETING_REPLY) {
      return Fit.MISFIT;
    }
    String host = head.limit() < GREETING_BYTES ? "" : hostName(head);
    if (host.isEmpty()) {
      return head.getInt(GREETING_KIND_AT) == kind ? Fit.LIKELY : Fit.POSSIBLE;
    }
    Flow flow = track.flow();
    if (host.length() < CUT_HOST_CHARS) {
      hosts.put(flow.source(), host);
    }
    int pid = head.getInt(PID_AT);
    if (!track.sender().claimPid(pid)) {
      track.sender().retire();
      Peer successor = new Peer(flow.source());
      successor.claimPid(pid);
      datagramOwners.put(new QueuePair(flow.source(), flow.sourceQp()), successor);
    }
    return Fit.CONVINCING;
  }

  /** Reads a message of connection setup, whose body starts at {@code at}. */
  Fit wireup(Track track, Message message, int at, Reading reading) {
    Head head = message.head();
    if (message.length() <= at + ADDRESS_HEADER_AT) {
      return Fit.MISFIT;
    }
    if (head.limit() < at + DEVICES_AT) {
      return Fit.POSSIBLE;
    }
    if (Byte.toUnsignedInt(head.get(at)) > LAST_WIREUP_KIND
        || Byte.toUnsignedInt(head.get(at + ERROR_MODE_AT)) > 1) {
      return Fit.MISFIT;
    }
    if ((head.get(at + ADDRESS_HEADER_AT) & VERSION_AND_UUID_FLAG) != FIRST_VERSION_WITH_UUID) {
      return Fit.POSSIBLE;
    }
    Address source = track.flow().source();
    reading.uuid(head.getLong(at + UUID_AT));
    int queuePair = onlyQueuePair(head, at + DEVICES_AT);
    if (queuePair != Flow.NO_QP && track.flow().service() == Service.UD) {
      Ends towardsIt = new Ends(/* sender= */ track.receiver(), /* receiver= */ track.sender());
      announced.put(new QueuePair(source, queuePair), towardsIt);
    }
    return Fit.LIKELY;
  }

  private Peer datagramOwner(Address address, int number) {
    return datagramOwners.computeIfAbsent(
        new QueuePair(address, number), first -> new Peer(address));
  }

  /**
   * Finds the entry by its shape, since the fields before it differ between versions. Several
   * entries may be on several adapters, so they say nothing.
   */
  private static int onlyQueuePair(Head head, int from) {
    int found = Flow.NO_QP;
    for (int at = from; at + ENTRY_BYTES <= head.limit(); at++) {
      if ((head.get(at) & (LAST_FLAG - 1)) == ENDPOINT_FOLLOWS
          && head.get(at + 1) == ENDPOINT_BYTES
          && head.get(at + 2) == 0
          && (head.get(at + ENTRY_BYTES - 1) & (LAST_FLAG - 1)) < MAX_LANES) {
        if (found != Flow.NO_QP) {
          return Flow.NO_QP;
        }
        found = head.getInt(at + 2) >>> Byte.SIZE;
      }
    }
    return found;
  }

  /** Empty unless the field holds a host name. */
  private static String hostName(Head head) {
    StringBuilder name = new StringBuilder();
    for (int at = HOST_AT; at < PID_AT && head.get(at) != 0; at++) {
      char letter = (char) head.get(at);
      if (letter > 'z' || !(Character.isLetterOrDigit(letter) || "-._".indexOf(letter) >= 0)) {
        return "";
      }
      name.append(letter);
    }
    return name.toString();
  }
}
