package weft.source.capture;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.source.capture.transport.Address;
import weft.source.capture.transport.Flow;
import weft.source.capture.transport.Service;

/** Finds the flow of a packet, and starts a new one when a queue pair is used again. */
final class FlowTable {
  private static final int RECENT = 1 << 12;

  /** Current flows by the low bits of their hash: few enough to stay in the processor's cache. */
  private final @Nullable FlowState[] recent = new FlowState[RECENT];

  private final List<FlowState> all = new ArrayList<>();
  private final Handshakes handshakes = new Handshakes();

  /** By a hash of addresses and queue pairs; on a collision, by the next free number. */
  private final Long2ObjectOpenHashMap<FlowState> current = new Long2ObjectOpenHashMap<>();

  /** By id. The list grows as flows begin. */
  List<FlowState> all() {
    return all;
  }

  FlowState of(Packet packet) {
    long key = key(packet.route(), packet.destinationQp, packet.sourceQp);
    int slot = (int) key & (RECENT - 1);
    FlowState state = recent[slot];
    if (state == null || !carries(state.flow, packet)) {
      state = current.get(place(key, packet));
      recent[slot] = state;
    }
    if (state == null || state.closed || isReused(state, packet)) {
      state = begin(packet);
      current.put(place(key, packet), state);
      recent[slot] = state;
    }
    return state;
  }

  /** The number under which the packet's flow is, or would go. */
  private long place(long key, Packet packet) {
    long place = key;
    while (current.containsKey(place) && !carries(current.get(place).flow, packet)) {
      place++;
    }
    return place;
  }

  /** Takes a datagram of connection management. */
  void manage(Packet packet) {
    handshakes
        .add(packet)
        .ifPresent(
            direction -> {
              close(direction.target);
              if (direction.opposite != null) {
                close(direction.opposite.target);
              }
            });
  }

  /** If so, closes the flow and its other direction. */
  private boolean isReused(FlowState state, Packet packet) {
    Flow flow = state.flow;
    Service service = packet.opcode.service();
    if (service != flow.service() && flow.service() == Service.OTHER) {
      // It has had notifications alone, and so no message has shown it to the upper layer.
      state.flow =
          new Flow(
              flow.id(),
              flow.source(),
              flow.destination(),
              flow.sourceQp(),
              flow.destinationQp(),
              service,
              flow.handshake());
      return false;
    }
    boolean reused =
        service == flow.service()
            ? state.requests != null
                && packet.opcode.isRequest()
                && state.requests.isForeign(packet, packet.timeNs - state.lastNs)
            : service != Service.OTHER;
    if (reused) {
      state.closed = true;
      FlowState partner =
          state.partner != null || state.ballot == null ? state.partner : state.ballot.leader();
      // One that has sent since this flow fell silent may be of the new connection already.
      if (partner != null && partner.lastNs - state.lastNs < packet.timeNs - partner.lastNs) {
        partner.closed = true;
      }
    }
    return reused;
  }

  private FlowState begin(Packet packet) {
    Address source = packet.source();
    Address destination = packet.destination();
    Service service = packet.opcode.service();
    Handshakes.Direction direction =
        service == Service.UD
            ? null
            : handshakes.claim(new Handshakes.Target(source, destination, packet.destinationQp));
    Flow flow =
        new Flow(
            all.size(),
            source,
            destination,
            packet.sourceQp,
            packet.destinationQp,
            service,
            direction == null ? null : direction.handshake);
    FlowState state = new FlowState(flow, packet.protocol);
    all.add(state);
    if (direction != null) {
      direction.flow = state;
      if (direction.opposite != null && direction.opposite.flow != null) {
        state.pairWith(direction.opposite.flow, 1);
      }
    }
    return state;
  }

  private void close(Handshakes.Target target) {
    long key = key(Packet.route(target.source(), target.destination()), target.qp(), Flow.NO_QP);
    for (FlowState state = current.get(key); state != null; state = current.get(++key)) {
      Flow flow = state.flow;
      state.closed |=
          target.equals(
              new Handshakes.Target(flow.source(), flow.destination(), flow.destinationQp()));
    }
  }

  private static long key(long route, int destinationQp, int sourceQp) {
    return Packet.mix(route, (long) sourceQp << 24 | destinationQp);
  }

  /** Without branches: one that is first taken late in a capture has the reader compiled anew. */
  private static boolean carries(Flow flow, Packet packet) {
    long differences =
        (flow.destinationQp() ^ packet.destinationQp)
            | (flow.sourceQp() ^ packet.sourceQp)
            | (flow.source().low() ^ packet.sourceLow)
            | (flow.source().high() ^ packet.sourceHigh)
            | (flow.destination().low() ^ packet.destinationLow)
            | (flow.destination().high() ^ packet.destinationHigh);
    return differences == 0;
  }
}
