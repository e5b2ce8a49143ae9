package weft.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.fabric.Channel;
import weft.fabric.Fabric;
import weft.fabric.Node;
import weft.run.Dataset;
import weft.table.Table;
import weft.topology.FabricMap;
import weft.topology.FabricSummary;
import weft.topology.Fault;
import weft.topology.LinkHistory;
import weft.topology.LinkLoad;
import weft.topology.OpenFabric;
import weft.topology.TrafficLoad;
import weft.units.Human;

/** The switches and their links, with their faults and what is known of their load. */
final class FabricSection implements Section {
  /** About 16,000 hosts on three levels. */
  private static final int MAX_CHANNELS = 100_000;

  private static final int MAX_CELLS = 300_000;
  private static final int MAX_SLICES = 25;
  private static final int MAX_FAULTS = 2000;

  private static final String SIMULATED = "SELECT run FROM nodes INTERSECT " + Simulations.RUNS;

  /** The arrays go by channel, of which {@code c ^ 1} is the opposite one. */
  @SuppressWarnings("ArrayRecordComponent") // Only serialised.
  record Picture(
      List<String> names,
      List<FabricMap.Dot> dots,
      int[] nodes,
      int[] ports,
      List<Fault> faults,
      long @Nullable [] routes,
      long @Nullable [] bytes,
      @Nullable Congestion congestion) {}

  @Override
  public Optional<Content> read(Dataset data, TimeBins bins) {
    try {
      return OpenFabric.in(data).map(open -> content(data, bins, open));
    } catch (WeftException e) {
      return Optional.of(undrawn(List.of(Finding.warning("no fabric: " + e.getMessage()))));
    }
  }

  private static Content content(Dataset data, TimeBins bins, OpenFabric open) {
    Fabric fabric = open.fabric();
    int channels = fabric.channels().size();
    List<String> simulated = data.list(String.class, SIMULATED);
    List<Finding> findings = new ArrayList<>();
    Congestion congestion = null;
    long[] bytes = null;
    if (simulated.isEmpty()) {
      open.warnings().stream()
          .filter(warning -> !data.warnings().contains(warning))
          .forEach(warning -> findings.add(Finding.warning(warning)));
      bytes = bytes(data, fabric, findings);
    } else if (count(data, "SELECT count(DISTINCT (run, source_id)) FROM nodes") > 1) {
      findings.add(
          Finding.note("The largest fabric is drawn. For hot links, report on one run alone."));
    } else {
      int slices = Math.max(1, Math.min(MAX_SLICES, MAX_CELLS / Math.max(1, channels)));
      congestion =
          LinkHistory.of(data, simulated.get(0), fabric, slices)
              .map(history -> Congestion.of(fabric, history, bins.startNs(), findings))
              .orElse(null);
    }
    FabricSummary summary = FabricSummary.of(fabric);
    findings.add(size(summary));
    // A simulation may have routed adaptively, or by tables that its run leaves out.
    summary.findings().stream()
        .filter(finding -> simulated.isEmpty() || Fault.isAboutLinks(finding))
        .forEach(finding -> findings.add(Finding.warning(finding.text() + ".")));
    if (channels == 0 || channels > MAX_CHANNELS) {
      return undrawn(findings);
    }
    Picture picture =
        new Picture(
            fabric.nodes().stream().map(Node::name).toList(),
            FabricMap.of(fabric),
            fabric.channels().stream().mapToInt(Channel::node).toArray(),
            fabric.channels().stream().mapToInt(Channel::port).toArray(),
            Fault.of(fabric, summary.findings()).stream().limit(MAX_FAULTS).toList(),
            simulated.isEmpty()
                ? byChannel(fabric, LinkLoad.ofRoutes(fabric, true), LinkLoad::routes)
                : null,
            bytes,
            congestion);
    return new Content("fabric", "Fabric", findings, picture);
  }

  private static Content undrawn(List<Finding> findings) {
    Picture none =
        new Picture(List.of(), List.of(), new int[0], new int[0], List.of(), null, null, null);
    return new Content("fabric", "Fabric", findings, none);
  }

  private static long @Nullable [] bytes(Dataset data, Fabric fabric, List<Finding> findings) {
    if (data.count(Table.MESSAGES) + data.count(Table.COLLECTIVES) == 0) {
      return null;
    }
    if (count(data, "SELECT count(DISTINCT run) FROM endpoints") > 1) {
      findings.add(
          Finding.note(Finding.code("weft fabric load"), " lays several runs on the links."));
      return null;
    }
    TrafficLoad load = new TrafficLoad(fabric);
    List<LinkLoad> links;
    try {
      load.add(data);
      links = load.links();
    } catch (WeftException e) {
      findings.add(Finding.warning("no bytes on the links: " + e.getMessage()));
      return null;
    }
    load.warnings().forEach(warning -> findings.add(Finding.warning(warning)));
    if (links.isEmpty()) {
      return null;
    }
    LinkLoad top = links.get(0);
    findings.add(
        Finding.note(
            "Laid on the static routes, the run's messages keep ",
            Finding.code(fabric.describe(top.channel().id())),
            " busy longest: %s, which take it %s."
                .formatted(Human.bytes((double) top.bytes()), Human.seconds(top.busySeconds()))));
    return byChannel(fabric, links, LinkLoad::bytes);
  }

  private static long[] byChannel(
      Fabric fabric, List<LinkLoad> links, ToLongFunction<LinkLoad> amount) {
    long[] amounts = new long[fabric.channels().size()];
    links.forEach(link -> amounts[link.channel().id()] = amount.applyAsLong(link));
    return amounts;
  }

  private static Finding size(FabricSummary summary) {
    Double ratio = summary.oversubscription();
    return Finding.note(
        "The fabric has %s %s on %s, %s and %s%s."
            .formatted(
                Human.count(summary.switches()),
                summary.switches() == 1 ? "switch" : "switches",
                Human.count(summary.levels(), "level"),
                Human.count(summary.adapters(), "adapter"),
                Human.count(summary.links(), "cable"),
                ratio == null || ratio <= 1
                    ? ""
                    : ", and is oversubscribed by up to " + Human.number(ratio) + " to 1"));
  }

  private static long count(Dataset data, String query) {
    return data.list(Long.class, query).get(0);
  }
}
