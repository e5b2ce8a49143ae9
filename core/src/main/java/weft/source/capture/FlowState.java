package weft.source.capture;

import org.jspecify.annotations.Nullable;
import weft.source.capture.transport.Flow;

/** What the transport keeps about one flow. */
final class FlowState {
  Flow flow;
  final Packet.Protocol protocol;

  /** Hashes of its addresses, in its own direction and in the opposite one. */
  final long route;

  final long routeBack;

  /** Its own requests, and its answers to the peer's: the two PSN spaces of a flow. */
  @Nullable Requests requests;

  @Nullable Responses responses;

  /** Who its acknowledgements seem to answer. */
  @Nullable Ballot ballot;

  /** The other direction, once that is certain or has been decided. */
  @Nullable FlowState partner;

  double confidence;

  /** Its queue pair now belongs to another connection, so the next packet starts a new flow. */
  boolean closed;

  /** The highest PSN that it has acknowledged. */
  int acknowledged = Packet.UNKNOWN;

  long firstNs = Long.MAX_VALUE;
  long lastNs;
  long payloadBytes;

  FlowState(Flow flow, Packet.Protocol protocol) {
    this.flow = flow;
    this.protocol = protocol;
    route = Packet.route(flow.source(), flow.destination());
    routeBack = Packet.route(flow.destination(), flow.source());
  }

  void pairWith(FlowState other, double confidence) {
    partner = other;
    other.partner = this;
    this.confidence = confidence;
    other.confidence = confidence;
  }

  void acknowledge(int psn) {
    if (acknowledged == Packet.UNKNOWN || (psn - acknowledged) << 8 > 0) {
      acknowledged = psn;
    }
  }

  /**
   * Packets that were sent but not captured. The network's losses are resent, which fills their
   * gaps; if the capture ends before that, the peer's last acknowledgement stops short of them.
   */
  long missing() {
    long missing = responses == null ? 0 : responses.missing();
    if (requests == null) {
      return missing;
    }
    return missing
        + requests.missing(
            partner == null ? Packet.UNKNOWN : partner.acknowledged, confidence == 1);
  }
}
