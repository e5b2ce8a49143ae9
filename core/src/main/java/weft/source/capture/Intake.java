package weft.source.capture;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.source.Detail;
import weft.source.capture.transport.UpperLayer;
import weft.table.RowSink;
import weft.table.TimeRange;
import weft.units.Human;

/** Hands each frame to the part that counts its kind, and at the end has them write their rows. */
final class Intake {
  private final UpperLayer upper;
  private final Census census;
  private final TimeBins packetBins = new TimeBins();
  private final TimeBins pauseBins = new TimeBins();
  private final @Nullable PacketStats stats;
  private final Pauses pauses = new Pauses(pauseBins);
  private final Transport transport;
  private long firstNs = Long.MAX_VALUE;
  private long lastNs;

  Intake(UpperLayer upper, Census census, Detail detail) {
    this.upper = upper;
    this.census = census;
    stats = detail == Detail.PAIR_TOTALS ? null : new PacketStats(packetBins);
    transport = new Transport(upper, stats);
  }

  void add(Packet packet) {
    if (firstNs == Long.MAX_VALUE) {
      packetBins.startAt(packet.timeNs);
      pauseBins.startAt(packet.timeNs);
    }
    firstNs = Math.min(firstNs, packet.timeNs);
    lastNs = Math.max(lastNs, packet.timeNs);
    census.add(packet);
    if (packet.kind == Packet.Kind.RDMA) {
      transport.add(packet);
    } else if (packet.kind == Packet.Kind.PAUSE) {
      pauses.add(packet);
    }
  }

  void finish(RowSink sink) {
    TimeRange span = new TimeRange(firstNs, lastNs);
    pauses.write(span, sink);
    List<FlowState> flows = transport.flows();
    if (flows.isEmpty()) {
      return;
    }
    UpperLayer.Placement placement = upper.finish(transport.finish(span), sink);
    if (stats != null) {
      FlowRows.write(flows, stats, placement, span, sink);
    }
    warnOfGaps(flows, sink);
  }

  private void warnOfGaps(List<FlowState> flows, RowSink sink) {
    long missing = flows.stream().mapToLong(FlowState::missing).sum();
    long incomplete = transport.incompleteMessages();
    if (missing > 0) {
      long withGaps = flows.stream().filter(flow -> flow.missing() > 0).count();
      sink.warn(
          "the capture has gaps: it is missing %s of %s, which no resend replaced; message counts may be too low"
              .formatted(Human.count(missing, "packet"), Human.count(withGaps, "flow")));
    }
    if (incomplete > 0) {
      sink.warn(
          "the capture holds only part of %s; sizes may be wrong"
              .formatted(Human.count(incomplete, "transport message")));
    }
  }
}
