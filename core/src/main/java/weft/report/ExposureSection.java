package weft.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weft.exposure.Cost;
import weft.exposure.Exposure;
import weft.exposure.Layout;
import weft.exposure.Limits;
import weft.exposure.Standing;
import weft.exposure.Trait;
import weft.exposure.Who;
import weft.faults.Counts;
import weft.run.Dataset;
import weft.table.Table;

/** Which jobs meet congestion or link faults, which go with them, and how much longer they run. */
final class ExposureSection implements Section {
  private static final int MAX_ROWS = 100;

  record Row(Standing standing, @Nullable String verdict) {}

  record Ranking(Trait trait, List<Row> rows) {}

  /** The join to one kind of events. */
  record View(
      String subject,
      String types,
      long events,
      int jobs,
      long jobsMet,
      List<Ranking> rankings,
      List<Cost> costs,
      List<String> limits) {}

  record Views(List<View> views, String caveat) {}

  @Override
  public Optional<Content> read(Dataset data, TimeBins bins) {
    if (data.count(Table.JOBS) == 0 || data.count(Table.EVENTS) == 0) {
      return Optional.empty();
    }
    Layout layout = Layout.whileLogged(data);
    if (layout.schedule().jobs().isEmpty()) {
      return Optional.empty();
    }
    List<View> views = new ArrayList<>();
    List<Finding> findings = new ArrayList<>();
    view("congestion", Exposure.of(data, layout, Exposure.CONGESTION))
        .ifPresent(
            view -> {
              views.add(view);
              findings.addAll(ExposureFindings.ofCongestion(view));
            });
    view("link faults", Exposure.of(data, layout, Set.copyOf(Counts.LINK_FAULTS)))
        .ifPresent(
            view -> {
              views.add(view);
              findings.addAll(ExposureFindings.ofFaults(view));
            });
    return views.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Content("exposure", "Who and cost", findings, new Views(views, Cost.CAVEAT)));
  }

  private static Optional<View> view(String subject, Exposure exposure) {
    if (exposure.census().events() == 0) {
      return Optional.empty();
    }
    int jobs = exposure.jobs().size();
    return Optional.of(
        new View(
            subject,
            Limits.typesOf(exposure),
            exposure.census().events(),
            jobs,
            IntStream.range(0, jobs).filter(job -> exposure.met(job).events() > 0).count(),
            Arrays.stream(Trait.values())
                .map(trait -> ranking(trait, exposure))
                .filter(ranking -> !ranking.rows().isEmpty())
                .toList(),
            Cost.of(exposure).stream().limit(MAX_ROWS).toList(),
            Limits.of(exposure)));
  }

  private static Ranking ranking(Trait trait, Exposure exposure) {
    return new Ranking(
        trait,
        Who.by(trait, exposure).stream()
            .limit(MAX_ROWS)
            .map(standing -> new Row(standing, standing.verdict()))
            .toList());
  }
}
