package weft.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weft.exposure.Cost;
import weft.exposure.Ratio;
import weft.exposure.Standing;
import weft.exposure.Trait;
import weft.report.ExposureSection.Ranking;
import weft.report.ExposureSection.Row;
import weft.report.ExposureSection.View;
import weft.units.Human;

/** The sentences of {@link ExposureSection}. */
final class ExposureFindings {
  private static final int MAX_APPS_NAMED = 2;

  /** Widely spread jobs meet more faults and run a little longer anyway. */
  private static final double NOTABLE = 1.02;

  private ExposureFindings() {}

  static List<Finding> ofCongestion(View view) {
    List<Finding> findings = new ArrayList<>(List.of(reach(view)));
    for (Ranking ranking : view.rankings()) {
      Trait trait = ranking.trait();
      List<Standing> all = ranking.rows().stream().map(Row::standing).toList();
      List<Standing> suspects = all.stream().filter(Standing::suspect).toList();
      if (trait == Trait.APP || trait == Trait.USER) {
        suspects.stream()
            .limit(trait == Trait.APP ? MAX_APPS_NAMED : 1)
            .forEach(suspect -> findings.add(goesWith(trait, suspect, all)));
      }
      if (trait == Trait.APP
          && suspects.isEmpty()
          && all.stream().anyMatch(s -> s.goesWith() != null)) {
        findings.add(
            Finding.note("No application goes with congestion more than chance explains."));
      }
      all.stream()
          .filter(standing -> standing.meetsMore() && !suspects.contains(standing))
          .max(Comparator.comparingDouble(standing -> known(standing.meets()).low()))
          .filter(standing -> trait != Trait.USER || suspects.isEmpty())
          .ifPresent(standing -> findings.add(meets(trait, standing)));
    }
    cost(view).ifPresent(findings::add);
    return findings;
  }

  /** No job makes a cable fail, so these name nobody. */
  static List<Finding> ofFaults(View view) {
    List<Finding> findings = new ArrayList<>(List.of(reach(view)));
    cost(view).filter(cost -> view.costs().get(0).ratio().low() > NOTABLE).ifPresent(findings::add);
    return findings;
  }

  private static Finding reach(View view) {
    return view.jobsMet() == 0 && !view.limits().isEmpty()
        ? Finding.note(
            "No job is known to have met ",
            view.subject(),
            ": ",
            String.join("; ", view.limits()),
            ".")
        : Finding.note(
            "%s of %s (%s) met %s."
                .formatted(
                    Human.count(view.jobsMet()),
                    Human.count(view.jobs(), "job"),
                    Human.share((double) view.jobsMet() / view.jobs()),
                    view.subject()));
  }

  private static Finding goesWith(Trait trait, Standing suspect, List<Standing> all) {
    List<Object> parts = new ArrayList<>();
    parts.add(
        trait == Trait.APP
            ? "Congestion goes with the application "
            : "Congestion goes with the user ");
    parts.add(Finding.code(suspect.name()));
    parts.add(
        ", which has %s of the node hours. Each comes with %s as much congestion in the machine as an average node hour%s."
            .formatted(
                Human.share(suspect.share()),
                times(known(suspect.goesWith())),
                interval(known(suspect.goesWith()))));
    all.stream()
        .filter(other -> other.inseparable() && suspect.name().equals(other.beside()))
        .findFirst()
        .ifPresent(
            twin ->
                parts.addAll(
                    List.of(
                        " It could as well be ",
                        Finding.code(twin.name()),
                        ", which runs at the same times.")));
    return Finding.note(parts.toArray());
  }

  private static Finding meets(Trait trait, Standing standing) {
    Ratio ratio = known(standing.meets());
    boolean named = trait == Trait.APP || trait == Trait.USER;
    return Finding.note(
        named ? "Jobs of " : "Jobs on ",
        named ? Finding.code(standing.name()) : standing.name(),
        " meet %s as much congestion as their node hours explain%s."
            .formatted(times(ratio), interval(ratio)));
  }

  private static Optional<Finding> cost(View view) {
    return view.costs().stream().findFirst().map(all -> cost(view.subject(), all));
  }

  private static Finding cost(String subject, Cost all) {
    Ratio ratio = all.ratio();
    boolean unclear = ratio.low() <= 1 && ratio.high() >= 1;
    return Finding.note(
        "Jobs that met %s ran %s as long as like jobs that did not%s%s. "
            .formatted(
                subject, times(ratio), interval(ratio), unclear ? ", which may be chance" : ""),
        "This is association, not cause.");
  }

  private static String times(Ratio ratio) {
    return Ratio.text(ratio.value()) + " times";
  }

  private static String interval(Ratio ratio) {
    return " (95% interval " + Ratio.text(ratio.low()) + " to " + Ratio.text(ratio.high()) + ")";
  }

  private static Ratio known(@Nullable Ratio ratio) {
    return Objects.requireNonNull(ratio, "a group that stands out has a ratio");
  }
}
