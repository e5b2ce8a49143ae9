package weft.report;

import java.util.List;
import java.util.Optional;
import weft.run.Dataset;
import weft.traffic.Flow;
import weft.traffic.PacketDistributions;
import weft.traffic.Selection;
import weft.traffic.Slices;
import weft.traffic.TransportHealth;

/** Resends, NAKs, congestion and gaps in captured traffic: in all, over time and by flow. */
final class TransportSection implements Section {
  private static final int MAX_FLOWS = 100;

  /** The slices of {@code overTime} count from the start of the run. */
  record Transport(
      TransportHealth totals,
      long sliceNs,
      List<TransportHealth.InSlice> overTime,
      List<Flow> worstFlows) {}

  private final Slicing slicing;

  TransportSection(Slicing slicing) {
    this.slicing = slicing;
  }

  @Override
  public Optional<Content> read(Dataset data, TimeBins bins) {
    Slices slices =
        slicing.ofBins(
            new PacketDistributions(data, Selection.ALL).binNs(), 2 * TimeBins.MAX_COUNT);
    return TransportHealth.of(data)
        .map(
            totals ->
                new Content(
                    "transport",
                    "Transport health",
                    TransportFindings.of(totals),
                    new Transport(
                        totals,
                        slices.widthNs(),
                        TransportHealth.overTime(data, slices),
                        Flow.worst(data, MAX_FLOWS))));
  }
}
