package weft.source.capture;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.source.capture.transport.Flow;
import weft.source.capture.transport.Service;
import weft.source.capture.transport.UpperLayer;
import weft.table.FlowRow;
import weft.table.PacketStatsRow;
import weft.table.RowSink;
import weft.table.TimeRange;

/**
 * Writes {@code flows} and {@code packet_stats}. Flows with the same endpoints and destination
 * queue pair share a row: datagrams from several queue pairs, or connections that came one after
 * another.
 */
final class FlowRows {
  private record Key(UpperLayer.Ends ends, long qp, Packet.Protocol protocol) {}

  private static final class Total {
    final Key key;
    Service service = Service.OTHER;
    int sourceQp;
    double pairing = 1;
    long startNs = Long.MAX_VALUE;
    long endNs;
    long payloadBytes;
    long missing;
    long packets;
    long wireBytes;
    long retransmits;
    long naks;
    long rnrNaks;
    long ecnMarked;
    long cnps;

    Total(Key key, FlowState first) {
      this.key = key;
      sourceQp = sourceQp(first);
    }

    void add(FlowState state) {
      service = service == Service.OTHER ? state.flow.service() : service;
      sourceQp = sourceQp == sourceQp(state) ? sourceQp : Flow.NO_QP;
      pairing = state.partner == null ? pairing : Math.min(pairing, state.confidence);
      startNs = Math.min(startNs, state.firstNs);
      endNs = Math.max(endNs, state.lastNs);
      payloadBytes += state.payloadBytes;
      missing += state.missing();
    }

    void add(PacketStats.Counts counts) {
      packets += counts.packets();
      wireBytes += counts.wireBytes();
      retransmits += counts.retransmits();
      naks += counts.naks();
      rnrNaks += counts.rnrNaks();
      ecnMarked += counts.ecnMarked();
      cnps += counts.cnps();
    }

    FlowRow row() {
      boolean paired = sourceQp != Flow.NO_QP;
      return new FlowRow(
          key.ends().src(),
          key.ends().dst(),
          key.qp(),
          key.protocol().name().toLowerCase(Locale.ROOT),
          startNs,
          endNs,
          packets,
          wireBytes,
          payloadBytes,
          retransmits,
          naks,
          rnrNaks,
          ecnMarked,
          cnps,
          service.name(),
          paired ? Long.valueOf(sourceQp) : null,
          paired ? Double.valueOf(pairing) : null,
          missing);
    }

    private static int sourceQp(FlowState state) {
      return state.partner == null ? state.flow.sourceQp() : state.partner.flow.destinationQp();
    }
  }

  private FlowRows() {}

  static void write(
      List<FlowState> flows,
      PacketStats stats,
      UpperLayer.Placement placement,
      TimeRange span,
      RowSink sink) {
    Map<Key, Total> totals = new LinkedHashMap<>();
    Total[] byFlow = new Total[flows.size()];
    for (FlowState state : flows) {
      Key key = new Key(placement.of(state.flow), state.flow.destinationQp(), state.protocol);
      Total total = totals.computeIfAbsent(key, none -> new Total(key, state));
      total.add(state);
      byFlow[state.flow.id()] = total;
    }
    stats.forEach(
        span,
        cell -> {
          byFlow[cell.flow()].add(cell.counts());
          sink.add(row(byFlow[cell.flow()].key, cell));
        });
    totals.values().forEach(total -> sink.add(total.row()));
  }

  private static PacketStatsRow row(Key key, PacketStats.Cell cell) {
    PacketStats.Counts counts = cell.counts();
    return new PacketStatsRow(
        key.ends().src(),
        key.ends().dst(),
        key.qp(),
        cell.startNs(),
        cell.endNs(),
        cell.opcode().name(),
        known(cell.lane()),
        cell.serviceLevel(),
        cell.sizeClass(),
        counts.packets(),
        counts.wireBytes(),
        counts.retransmits(),
        counts.naks(),
        counts.rnrNaks(),
        counts.ecnMarked(),
        counts.cnps());
  }

  private static @Nullable Integer known(int value) {
    return value == Packet.UNKNOWN ? null : Integer.valueOf(value);
  }
}
