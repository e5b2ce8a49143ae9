package weft.cli;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import weft.cli.output.Field;
import weft.cli.output.Format;
import weft.fit.Prediction;
import weft.scaling.Amounts;
import weft.scaling.Fitted;
import weft.scaling.Forecast;
import weft.scaling.Holdout;
import weft.scaling.Measured;
import weft.scaling.NextPoints;
import weft.scaling.Point;
import weft.scaling.Ranked;
import weft.units.Human;

/** What {@code weft model} shows people: a table for each metric, and then the conclusions. */
final class ModelTable {
  /** Of each metric, and as many again of those that are flagged. */
  private static final int ROWS = 10;

  private static final int MAX_ADVICE = 3;

  private final Forecast forecast;
  private final boolean all;

  ModelTable(Forecast forecast, boolean all) {
    this.forecast = forecast;
    this.all = all;
  }

  List<String> lines(Holdout holdout) {
    Map<String, List<Ranked>> byMetric = new LinkedHashMap<>();
    for (Ranked model : forecast.models()) {
      byMetric.computeIfAbsent(model.fitted().name().metric(), k -> new ArrayList<>()).add(model);
    }
    List<String> lines = new ArrayList<>();
    byMetric.forEach((metric, models) -> lines.addAll(section(metric, models)));
    if (!holdout.trials().isEmpty()) {
      lines.addAll(HoldoutTable.lines(holdout, all));
    }
    lines.addAll(conclusions());
    if (lines.get(lines.size() - 1).isEmpty()) {
      lines.remove(lines.size() - 1);
    }
    return lines;
  }

  /** Phrases in lower case. */
  static List<String> advice(List<NextPoints> advice, int seriesCount) {
    List<String> lines = new ArrayList<>();
    for (NextPoints next : advice.subList(0, Math.min(MAX_ADVICE, advice.size()))) {
      int others = next.series().size() - 1;
      String which =
          " for " + next.series().get(0) + (others > 0 ? " and " + others + " more" : "");
      lines.add("too few points" + (others + 1 == seriesCount ? "" : which) + ": " + next.text());
    }
    if (advice.size() > MAX_ADVICE) {
      lines.add("other series have too few points as well; the JSON lists what to measure");
    }
    return lines;
  }

  private List<String> section(String metric, List<Ranked> models) {
    List<Ranked> shown = new ArrayList<>();
    for (Ranked model : models) {
      Integer rank = model.rank();
      if (all || rank == null || rank <= ROWS || (model.growsFaster() && shown.size() < 2 * ROWS)) {
        shown.add(model);
      }
    }
    List<String> lines = new ArrayList<>();
    lines.add((metric.isEmpty() ? "values" : metric) + ", ranked at " + forecast.target());
    lines.addAll(Format.tableLines(fields(metric), shown));
    if (shown.stream().anyMatch(model -> model.fitted().measured().sumOnly())) {
      lines.add("* only the sum over ranks is known, so there is no maximum");
    }
    if (shown.size() < models.size()) {
      lines.add("and " + Human.count(models.size() - shown.size()) + " more; --all lists them");
    }
    lines.add("");
    return lines;
  }

  private List<Field<Ranked>> fields(String metric) {
    List<Field<Ranked>> fields = new ArrayList<>();
    fields.add(Field.plain("#", Ranked::rank));
    fields.add(Field.plain("call path", model -> model.fitted().name().shortCallpath()));
    for (int i = 0; i < forecast.points().size(); i++) {
      int index = i;
      Point point = forecast.points().get(i);
      if (!point.equals(forecast.target())) {
        addPrediction(fields, point, metric, model -> model.predictions().get(index));
      }
    }
    addPrediction(fields, forecast.target(), metric, Ranked::cost);
    fields.add(Field.plain("ranks", model -> reduction(model.fitted().measured())));
    fields.add(Field.plain("model", model -> model.fitted().model().text()));
    fields.add(Field.plain("", ModelTable::notes));
    return fields;
  }

  private static void addPrediction(
      List<Field<Ranked>> fields, Point point, String metric, Function<Ranked, Prediction> at) {
    fields.add(
        new Field<>(
            point.toString(),
            model -> at.apply(model).value(),
            model -> Amounts.text(metric, at.apply(model).value())));
    fields.add(Field.plain("90% interval", model -> Amounts.interval(metric, at.apply(model))));
  }

  private static String reduction(Measured measured) {
    return measured.reduceLabel() + (measured.sumOnly() ? "*" : "");
  }

  private static String notes(Ranked model) {
    List<String> notes = new ArrayList<>();
    if (model.growsFaster()) {
      notes.add("GROWS FASTER");
    }
    if (!model.fitted().model().fitsWell()) {
      notes.add("no formula fits well");
    }
    model.openGrowth().ifPresent(notes::add);
    return String.join("; ", notes);
  }

  private List<String> conclusions() {
    List<String> lines = new ArrayList<>();
    forecast.models().stream()
        .filter(Ranked::growsFaster)
        .findFirst()
        .ifPresent(
            model ->
                lines.add(
                    "Costliest of those that grow faster than the rest: %s, %s at %s."
                        .formatted(
                            model.fitted().name(),
                            Amounts.text(model.fitted().name().metric(), model.cost().value()),
                            forecast.target())));
    forecast.models().stream()
        .flatMap(
            model ->
                model.openGrowth().map(o -> "For " + model.fitted().name() + ", " + o).stream())
        .findFirst()
        .ifPresent(which -> lines.add(which + ". " + Fitted.OPEN_GROWTH));
    forecast.storageWall().ifPresent(wall -> lines.add(wall.text() + "."));
    forecast
        .parameters()
        .tied()
        .forEach((name, other) -> lines.add(name + " changes with " + other + " in all points."));
    advice(forecast.advice(), forecast.models().size()).forEach(each -> lines.add(sentence(each)));
    return lines;
  }

  static String sentence(String phrase) {
    return Character.toUpperCase(phrase.charAt(0)) + phrase.substring(1) + ".";
  }
}
