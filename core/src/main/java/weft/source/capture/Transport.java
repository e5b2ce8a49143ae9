package weft.source.capture;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weft.source.capture.transport.Connections;
import weft.source.capture.transport.Operation;
import weft.source.capture.transport.Service;
import weft.source.capture.transport.UpperLayer;
import weft.table.TimeRange;

/** Follows every flow: tells resends from new packets, counts them, and passes messages up. */
final class Transport {
  private final FlowTable flows = new FlowTable();
  private final Election election = new Election(flows.all());
  private final Reassembler.Waiting datagrams = new Reassembler.Waiting();
  private final Reassembler reassembler;
  private final @Nullable PacketStats stats;

  Transport(UpperLayer upper, @Nullable PacketStats stats) {
    this.reassembler = new Reassembler(upper);
    this.stats = stats;
  }

  void add(Packet packet) {
    FlowState state = flows.of(packet);
    state.firstNs = Math.min(state.firstNs, packet.timeNs);
    state.lastNs = Math.max(state.lastNs, packet.timeNs);
    if (packet.opcode.hasAeth()) {
      acknowledgement(state, packet);
    }
    Operation operation = packet.opcode.operation();
    boolean isNew = true;
    if (operation == Operation.READ_DATA) {
      isNew = response(state, packet);
    } else if (operation != null && packet.opcode.service() == Service.UD) {
      datagram(state, packet);
    } else if (operation != null) {
      isNew = request(state, operation, packet);
    }
    state.payloadBytes += isNew ? packet.payloadLength : 0;
    if (stats != null) {
      stats.add(state.flow.id(), packet, !isNew);
    }
  }

  /** By id. */
  List<FlowState> flows() {
    return flows.all();
  }

  long incompleteMessages() {
    return reassembler.incomplete();
  }

  /** Passes up the messages that still wait for packets, and pairs the flows. */
  Connections finish(TimeRange span) {
    for (FlowState state : flows.all()) {
      if (state.requests != null) {
        reassembler.flush(state.requests.waiting);
      }
      if (state.responses != null) {
        reassembler.flush(state.responses.waiting);
      }
    }
    election.decide();
    return new Connections(
        flows.all().stream().map(state -> state.flow).toList(),
        flows.all().stream().map(Transport::partner).toList(),
        span);
  }

  private static Optional<Connections.Partner> partner(FlowState state) {
    return Optional.ofNullable(state.partner)
        .map(other -> new Connections.Partner(other.flow, state.confidence));
  }

  private boolean request(FlowState state, Operation operation, Packet packet) {
    Requests requests = state.requests;
    if (requests == null) {
      requests = new Requests(packet);
      state.requests = requests;
    }
    if (state.flow.handshake() == null && packet.opcode.service() != Service.UC) {
      election.request(state, packet);
    }
    long position = requests.position(packet.psn);
    boolean isNew = requests.add(packet, position);
    if (isNew) {
      reassembler.add(state.flow, requests.waiting, operation, packet, position);
    }
    return isNew;
  }

  private boolean response(FlowState state, Packet packet) {
    Responses responses = state.responses;
    if (responses == null) {
      responses = new Responses(packet);
      state.responses = responses;
    }
    long position = responses.position(packet.psn);
    boolean isNew = responses.add(packet, position);
    if (isNew) {
      reassembler.add(state.flow, responses.waiting, Operation.READ_DATA, packet, position);
    }
    return isNew;
  }

  /** Its PSN says nothing: the sender counts across all destinations, and never resends. */
  private void datagram(FlowState state, Packet packet) {
    if (Handshakes.concerns(packet)) {
      flows.manage(packet);
    }
    reassembler.add(state.flow, datagrams, Operation.SEND, packet, 0);
  }

  private void acknowledgement(FlowState state, Packet packet) {
    // A NAK names the first packet that was not accepted.
    boolean refuses = packet.isNak() || packet.isRnrNak();
    state.acknowledge(refuses ? (packet.psn - 1) & 0xFFFFFF : packet.psn);
    if (state.flow.handshake() == null && packet.opcode.starts() && !packet.isNak()) {
      election.acknowledgement(state, packet);
    }
  }
}
