package weft.report;

import static weft.report.Finding.code;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import weft.fit.Prediction;
import weft.scaling.Amounts;
import weft.scaling.Fitted;
import weft.scaling.Forecast;
import weft.scaling.NextPoints;
import weft.scaling.Ranked;
import weft.scaling.Reduce;
import weft.scaling.SeriesName;
import weft.scaling.StorageWall;
import weft.scaling.Study;
import weft.units.Human;

/** What the models of a study say, and how far they can be trusted. */
final class ScalingFindings {
  private static final int MAX_NAMED = 3;

  private final Forecast forecast;
  private final List<Finding> findings = new ArrayList<>();

  /** The models of the first metric, which is time if there is one. */
  private final List<Ranked> leading;

  private ScalingFindings(Forecast forecast) {
    this.forecast = forecast;
    String metric = forecast.models().get(0).fitted().name().metric();
    leading =
        forecast.models().stream().filter(m -> m.fitted().name().metric().equals(metric)).toList();
  }

  static List<Finding> of(Study study, Forecast forecast) {
    ScalingFindings all = new ScalingFindings(forecast);
    study.warnings().forEach(warning -> all.findings.add(Finding.warning(warning)));
    forecast.advice().stream().limit(MAX_NAMED).forEach(all::tooFewPoints);
    if (ScalingSection.varies(study)) {
      forecast.storageWall().ifPresent(all::storageWall);
      all.costs();
      all.growth();
      all.openGrowth();
      all.doubts();
    }
    all.assumptions();
    return all.findings;
  }

  private void tooFewPoints(NextPoints next) {
    int count = next.series().size();
    if (count == forecast.models().size()) {
      findings.add(Finding.warning("too few points: " + next.text() + "."));
      return;
    }
    long lacking =
        forecast.advice().stream().flatMap(each -> each.series().stream()).distinct().count();
    Finding.Part first = code(next.series().get(0).toString());
    String rest =
        (count > 1 ? " and " + Human.count(count - 1) + " more" : "") + ": " + next.text();
    findings.add(
        lacking == forecast.models().size()
            ? Finding.warning("too few points for ", first, rest + ".")
            : Finding.note("Too few points for ", first, rest + "."));
  }

  private void storageWall(StorageWall wall) {
    findings.add(Finding.note(wall.text() + "."));
  }

  private void costs() {
    String at = "At " + forecast.target() + ", ";
    leading.stream()
        .filter(model -> model.fitted().name().equals(SeriesName.WALL))
        .forEach(wall -> findings.add(Finding.note(at + wallTime(wall))));
    leading.stream()
        .filter(model -> Objects.equals(model.rank(), 1))
        .forEach(
            top ->
                findings.add(
                    Finding.note(
                        at + (leading.size() > 1 ? "the costliest call path would be " : ""),
                        code(top.fitted().name().toString()),
                        (leading.size() > 1 ? ": " : " would be ") + cost(top) + ".")));
  }

  /** Series are fitted apart, so a part can outgrow the whole. Sums over ranks do so anyway. */
  private String wallTime(Ranked wall) {
    boolean outgrown =
        leading.stream()
            .filter(part -> part.fitted().measured().reduce() != Reduce.SUM)
            .anyMatch(part -> part.cost().value() > wall.cost().value());
    return "the job would take %s%s."
        .formatted(
            cost(wall),
            outgrown ? " by its wall time's model, but longer by the models of its calls" : "");
  }

  /** The costliest of those that outgrow the rest, then how many more there are in any metric. */
  private void growth() {
    List<Ranked> faster = forecast.models().stream().filter(Ranked::growsFaster).toList();
    for (Ranked model : faster.stream().limit(MAX_NAMED).toList()) {
      findings.add(
          Finding.note(
              code(model.fitted().name().toString()),
              " grows faster than the rest, to %s at %s. Its likeliest formula is "
                  .formatted(cost(model), forecast.target()),
              code(model.fitted().model().text()),
              "."));
    }
    if (faster.size() > MAX_NAMED) {
      findings.add(
          Finding.note(
              "In all, %s of %s series grow faster than the rest of their metric."
                  .formatted(Human.count(faster.size()), Human.count(forecast.models().size()))));
    } else if (faster.isEmpty() && leading.size() > 1) {
      findings.add(Finding.note("No call path grows clearly faster than the rest."));
    }
  }

  private void openGrowth() {
    for (Ranked model : leading) {
      Optional<String> open = model.openGrowth();
      if (open.isPresent()) {
        String text = ", %s: %s at %s. ".formatted(open.get(), cost(model), forecast.target());
        findings.add(
            Finding.note("For ", code(model.fitted().name().toString()), text, Fitted.OPEN_GROWTH));
        return;
      }
    }
  }

  private void doubts() {
    List<Ranked> doubted =
        forecast.models().stream().filter(model -> !model.fitted().model().fitsWell()).toList();
    if (!doubted.isEmpty()) {
      Ranked first = doubted.get(0);
      String which =
          doubted.size() == 1
              ? ""
              : "%s of %s series, such as "
                  .formatted(Human.count(doubted.size()), Human.count(forecast.models().size()));
      findings.add(
          Finding.note(
              "No formula fits well for " + which,
              code(first.fitted().name().toString()),
              ": " + first.fitted().model().doubt().orElseThrow() + "."));
    }
  }

  private void assumptions() {
    forecast.parameters().tied().entrySet().stream()
        .limit(MAX_NAMED)
        .forEach(
            tie ->
                findings.add(
                    Finding.note(
                        code(tie.getKey()),
                        " changes with ",
                        code(tie.getValue()),
                        " in all points, and the models assume that it goes on doing so.")));
  }

  private static String cost(Ranked model) {
    String metric = model.fitted().name().metric();
    Prediction cost = model.cost();
    String interval = Amounts.interval(metric, cost);
    List<String> remarks = new ArrayList<>();
    if (!interval.isEmpty()) {
      remarks.add("90% interval " + interval);
    }
    if (!model.fitted().model().fitsWell()) {
      remarks.add("no formula fits well");
    }
    return Amounts.text(metric, cost.value())
        + (remarks.isEmpty() ? "" : " (" + String.join("; ", remarks) + ")");
  }
}
