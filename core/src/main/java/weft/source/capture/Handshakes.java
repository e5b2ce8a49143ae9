package weft.source.capture;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weft.source.capture.transport.Address;
import weft.source.capture.transport.Handshake;

/**
 * Follows connection management. A connection exists once a reply answers a request: when both ends
 * ask at once, one request is rejected.
 */
final class Handshakes {
  /** The packets to one queue pair. */
  record Target(Address source, Address destination, int qp) {}

  /** One direction of a connection, whose flow may not have begun yet. */
  static final class Direction {
    final Target target;
    final Handshake handshake;
    @Nullable Direction opposite;
    @Nullable FlowState flow;

    private Direction(Target target, Handshake handshake) {
      this.target = target;
      this.handshake = handshake;
    }
  }

  private record Asker(Address client, Address server, int connectionId) {}

  private record Request(int qp, int port, ByteBuffer data) {}

  private static final int MANAGEMENT_QP = 1;
  private static final int CLASS = 1;
  private static final int CONNECTION_CLASS = 7;
  private static final int ATTRIBUTE = 16;
  private static final int REQUEST = 0x10;
  private static final int REPLY = 0x13;
  private static final int OWN_ID = 24;
  private static final int PEER_ID = 28;
  private static final int SERVICE_ID = 32;
  private static final int REQUEST_QP = 56;
  private static final int REQUEST_DATA = 164;
  private static final int REPLY_QP = 36;
  private static final int REPLY_DATA = 60;
  private static final int QP_BYTES = 3;

  // A service id that ends in an IP protocol number and a port begins with this.
  private static final long IP_SERVICE = 1;

  private final Map<Asker, Request> unanswered = new HashMap<>();
  private final Map<Asker, Long> answered = new HashMap<>();
  private final Map<Target, Direction> announced = new HashMap<>();

  static boolean concerns(Packet packet) {
    return packet.destinationQp == MANAGEMENT_QP
        && packet.payloadCaptured >= REPLY_QP + QP_BYTES
        && Bytes.u8(packet.bytes, packet.payloadStart + CLASS) == CONNECTION_CLASS;
  }

  /** If the datagram completes a connection, gives its direction from the client. */
  Optional<Direction> add(Packet packet) {
    int attribute = Bytes.u16(packet.bytes, packet.payloadStart + ATTRIBUTE);
    if (attribute == REQUEST && packet.payloadCaptured >= REQUEST_QP + QP_BYTES) {
      request(packet);
    }
    return attribute == REPLY ? reply(packet) : Optional.empty();
  }

  /** What was announced for a flow that now begins. Only one flow gets it. */
  @Nullable Direction claim(Target target) {
    return announced.remove(target);
  }

  private void request(Packet packet) {
    int at = packet.payloadStart;
    long service = Bytes.i64(packet.bytes, at + SERVICE_ID);
    int port = service >>> 24 == IP_SERVICE ? (int) service & 0xFFFF : Handshake.NO_PORT;
    unanswered.put(
        new Asker(packet.source(), packet.destination(), Bytes.i32(packet.bytes, at + OWN_ID)),
        new Request(Bytes.u24(packet.bytes, at + REQUEST_QP), port, data(packet, REQUEST_DATA)));
  }

  private Optional<Direction> reply(Packet packet) {
    int at = packet.payloadStart;
    Address server = packet.source();
    Address client = packet.destination();
    Asker asker = new Asker(client, server, Bytes.i32(packet.bytes, at + PEER_ID));
    Request request = unanswered.remove(asker);
    int serverQp = Bytes.u24(packet.bytes, at + REPLY_QP);
    Long answer = Bytes.u32(packet.bytes, at + OWN_ID, false) << 24 | serverQp;
    // A request that is sent again gets the same reply again.
    if (request == null || answer.equals(answered.put(asker, answer))) {
      return Optional.empty();
    }
    ByteBuffer data = data(packet, REPLY_DATA);
    Direction out =
        new Direction(
            new Target(client, server, serverQp),
            new Handshake(request.port(), true, request.data(), data));
    Direction back =
        new Direction(
            new Target(server, client, request.qp()),
            new Handshake(request.port(), false, request.data(), data));
    out.opposite = back;
    back.opposite = out;
    announced.put(out.target, out);
    announced.put(back.target, back);
    return Optional.of(out);
  }

  private static ByteBuffer data(Packet packet, int from) {
    int end = packet.payloadStart + packet.payloadCaptured;
    return ByteBuffer.wrap(
        Arrays.copyOfRange(packet.bytes, Math.min(packet.payloadStart + from, end), end));
  }
}
