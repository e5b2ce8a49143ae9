package weft.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weft.run.Dataset;
import weft.table.Api;
import weft.table.Table;
import weft.tally.Tally;
import weft.tally.TallyRow;
import weft.tally.TimeBreakdown;

/** Where the time went: by rank, by call and by call site. */
final class TimeSection implements Section {
  private static final int MAX_BARS = 256;
  private static final int MAX_ROWS = 100;

  record Time(
      String noun,
      String plural,
      int groupSize,
      boolean evened,
      List<Bar> bars,
      List<TallyRow> calls,
      List<TallyRow> sites,
      List<TallyRow> regions) {}

  /**
   * A group of ranks.
   *
   * @param least the member with the least time in MPI, which a mean would hide
   */
  record Bar(String tick, String label, TimeSplit mean, String least, double leastNs) {}

  @Override
  public Optional<Content> read(Dataset data, TimeBins bins) {
    if (data.count(Table.PROFILE) == 0) {
      return Optional.empty();
    }
    Ranks ranks = Ranks.of(data);
    List<TimeBreakdown> times = TimeBreakdown.of(data);
    Map<Integer, TimeSplit> splits =
        times.stream().collect(Collectors.toMap(TimeBreakdown::endpoint, TimeSplit::of));
    List<TallyRow> byName = Tally.rows(data, Tally.By.NAME);
    List<TallyRow> calls = first(byName, row -> !isRegion(row));
    Sites sites = new Sites(calls.isEmpty() ? null : calls.get(0));
    Tally.forEach(data, Tally.By.SITE, sites::add);

    TimeFindings wording = new TimeFindings(ranks, splits);
    List<Finding> findings = new ArrayList<>();
    if (times.stream().anyMatch(time -> time.runNs() != null)) {
      wording.overall().ifPresent(findings::add);
    }
    calls.stream()
        .findFirst()
        .flatMap(
            call -> TimeFindings.costliest(call, sites.ofCostliestCall, hasNamesake(call, byName)))
        .ifPresent(findings::add);
    int groupSize = ranks.groupSize(MAX_BARS);
    List<Bar> bars =
        splits.values().stream().anyMatch(split -> split.totalNs() > 0)
            ? ranks.groups(groupSize).stream().map(g -> bar(g, ranks, splits)).toList()
            : List.of();
    boolean evened = times.stream().anyMatch(TimeBreakdown::evened);
    List<TallyRow> regions = first(byName, TimeSection::isRegion);
    Time time =
        new Time(ranks.noun(), ranks.plural(), groupSize, evened, bars, calls, sites.top, regions);
    return Optional.of(new Content("time", "Where the time went", findings, time));
  }

  private static Bar bar(Ranks.Group group, Ranks ranks, Map<Integer, TimeSplit> splits) {
    Ranks.Member least =
        group.members().stream()
            .min(Comparator.comparingDouble(member -> TimeSplit.of(member, splits).mpiNs()))
            .orElseThrow();
    return new Bar(
        group.tick(),
        group.label(),
        TimeSplit.mean(group.members(), splits),
        ranks.name(least),
        TimeSplit.of(least, splits).mpiNs());
  }

  private static List<TallyRow> first(List<TallyRow> rows, Predicate<TallyRow> wanted) {
    return rows.stream().filter(wanted).limit(MAX_ROWS).toList();
  }

  private static boolean hasNamesake(TallyRow call, List<TallyRow> rows) {
    return rows.stream().filter(row -> row.name().equals(call.name())).count() > 1;
  }

  private static boolean isRegion(TallyRow row) {
    return row.api().equals(Api.REGION.label());
  }

  /** Takes the tally by site, largest time first, and keeps what the page needs of it. */
  private static final class Sites {
    private final List<TallyRow> top = new ArrayList<>();
    private final @Nullable TallyRow costliestCall;
    private @Nullable TallyRow ofCostliestCall;

    Sites(@Nullable TallyRow costliestCall) {
      this.costliestCall = costliestCall;
    }

    void add(TallyRow row) {
      if (row.site() == null || isRegion(row)) {
        return;
      }
      if (top.size() < MAX_ROWS) {
        top.add(row);
      }
      if (ofCostliestCall == null
          && costliestCall != null
          && row.name().equals(costliestCall.name())
          && row.api().equals(costliestCall.api())) {
        ofCostliestCall = row;
      }
    }
  }
}
