package weft.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import weft.run.Dataset;
import weft.table.MessageKind;
import weft.table.Table;
import weft.table.TimeRange;
import weft.traffic.BinnedMatrix;
import weft.traffic.Selection;
import weft.traffic.Traffic;
import weft.traffic.Vantage;
import weft.units.Human;

/** Who sent how much to whom, by kind: once for the whole run, and once in slices of time. */
final class MatrixSection implements Section {
  /** With more jobs in a capture, none gets a view of its own. */
  private static final int MAX_JOB_VIEWS = 4;

  private static final String KINDS =
      "SELECT DISTINCT kind FROM messages UNION SELECT DISTINCT 'collective' FROM collectives";
  private static final String SIMULATED_JOBS =
      "SELECT DISTINCT job FROM endpoints WHERE job IS NOT NULL AND run IN (%s) ORDER BY job"
          .formatted(Simulations.RUNS);
  private static final String FACTS =
      """
      SELECT (SELECT count(DISTINCT host) FROM endpoints),
        (SELECT count(*) > 0 FROM collectives)
          OR (SELECT count(*) > 0 FROM messages WHERE kind = 'collective' AND origin = 'logical'),
        (SELECT coalesce(sum(ranks * (ranks - 1)), 0) FROM (
          SELECT count(rank) AS ranks FROM endpoints WHERE address IS NOT NULL
          GROUP BY run, job, address))
      """;

  /**
   * The views that the reader can choose among.
   *
   * @param hasTotals some traffic has no time of its own
   * @param logicalCollectives some collectives count as asked for, not as carried out
   * @param mixedJobs how many jobs a capture or a simulation has, if several
   */
  record Matrices(
      List<MatrixView> views,
      List<Amounts> overTime,
      boolean hasTotals,
      boolean logicalCollectives,
      int mixedJobs) {}

  /** The traffic of one kind in each time bin. */
  @SuppressWarnings("ArrayRecordComponent") // Only serialised.
  record Amounts(String kind, double[] messagesPerSecond, double[] bytesPerSecond) {}

  private record Facts(long hosts, boolean logicalCollectives, long unobservablePairs) {}

  private final Slicing slicing;

  MatrixSection(Slicing slicing) {
    this.slicing = slicing;
  }

  @Override
  public Optional<Content> read(Dataset data, TimeBins bins) {
    List<String> present = data.list(String.class, KINDS);
    List<MessageKind> kinds =
        List.of(MessageKind.values()).stream().filter(k -> present.contains(k.label())).toList();
    if (kinds.isEmpty()) {
      return Optional.empty();
    }
    Map<String, Traffic> byRank = byKind(data, kinds, Selection.ALL);
    MatrixView ranks = MatrixView.of(byRank, Selection.ALL, slicing);
    if (ranks.whole().cellCount() == 0) {
      return Optional.empty();
    }
    Facts facts = data.list(Facts.class, FACTS).get(0);
    List<String> simulated = data.list(String.class, SIMULATED_JOBS);
    List<String> jobs =
        simulated.size() > 1 ? simulated : byRank.values().iterator().next().mixedJobs();
    List<MatrixView> views = new ArrayList<>(List.of(ranks));
    for (Selection other : otherViews(facts, jobs)) {
      views.add(MatrixView.of(byKind(data, kinds, other), other, slicing));
    }
    if (!simulated.isEmpty() && data.count(Table.FLOWS) == 0) {
      views.replaceAll(MatrixView::fullyObserved);
    }
    // Simulated jobs all count their ranks from 0, so hosts are the better first view.
    if (simulated.size() > 1 && facts.hosts() > 1) {
      Collections.swap(views, 0, 1);
    }
    TimeRange narrowed = new TimeRange(bins.startNs() + 1, Long.MAX_VALUE);
    boolean hasTotals =
        new Traffic(data, new Selection(null, Selection.By.RANK, narrowed)).cutsTotals();
    List<Amounts> overTime =
        byRank.entrySet().stream().map(e -> amounts(e.getKey(), e.getValue(), bins)).toList();
    Matrices matrices =
        new Matrices(views, overTime, hasTotals, facts.logicalCollectives(), jobs.size());
    return Optional.of(new Content("matrix", "Traffic", findings(data, facts), matrices));
  }

  private static List<Selection> otherViews(Facts facts, List<String> jobs) {
    List<Selection> others = new ArrayList<>();
    if (facts.hosts() > 1) {
      others.add(new Selection(null, Selection.By.HOST, TimeRange.ALL));
    }
    if (jobs.size() <= MAX_JOB_VIEWS) {
      jobs.forEach(job -> others.add(new Selection(null, Selection.By.RANK, TimeRange.ALL, job)));
    }
    return others;
  }

  private static Map<String, Traffic> byKind(Dataset data, List<MessageKind> kinds, Selection all) {
    Map<String, Traffic> traffic = new LinkedHashMap<>();
    for (MessageKind kind : kinds) {
      traffic.put(
          kind.label(), new Traffic(data, new Selection(kind, all.by(), all.range(), all.job())));
    }
    return traffic;
  }

  private static Amounts amounts(String kind, Traffic traffic, TimeBins bins) {
    double[] messages = new double[bins.count()];
    double[] bytes = new double[bins.count()];
    for (BinnedMatrix.Cell cell :
        traffic.binnedOverTime(1, bins.startNs(), bins.widthNs()).cells()) {
      int bin = Math.min(cell.slice(), bins.count() - 1);
      messages[bin] += (double) cell.messages();
      bytes[bin] += (double) cell.bytes();
    }
    return new Amounts(kind, bins.perSecond(messages), bins.perSecond(bytes));
  }

  private static List<Finding> findings(Dataset data, Facts facts) {
    List<Finding> findings = new ArrayList<>();
    if (facts.unobservablePairs() > 0) {
      findings.add(
          Finding.note(
              Human.count(facts.unobservablePairs(), "directed pair"),
              " of ranks share an adapter. What they sent each other is unknown, and in no total."));
    }
    Vantage.of(data)
        .map(address -> "All MPI traffic is to or from " + address)
        .map(
            lead ->
                Finding.note(
                    lead,
                    ", as in a capture on that host. What the other hosts sent each other is unknown."))
        .ifPresent(findings::add);
    return findings;
  }
}
