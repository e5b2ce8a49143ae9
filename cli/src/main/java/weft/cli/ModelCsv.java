package weft.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weft.cli.output.Field;
import weft.cli.output.Format;
import weft.fit.Prediction;
import weft.scaling.Forecast;
import weft.scaling.Holdout;
import weft.scaling.Point;
import weft.scaling.Ranked;
import weft.scaling.SeriesName;

/** The CSV of {@code weft model}: a row for each model at each predicted or held-out point. */
final class ModelCsv {
  private record Row(Ranked model, Point point, Prediction value, Holdout.@Nullable Trial trial) {}

  private ModelCsv() {}

  static void print(Forecast forecast, Holdout holdout, PrintWriter out) {
    Map<SeriesName, List<Holdout.Trial>> trials = holdout.bySeries();
    Format.CSV.print(
        fields(!trials.isEmpty()),
        print -> forecast.models().forEach(model -> rows(forecast, model, trials, print)),
        out);
  }

  private static void rows(
      Forecast forecast,
      Ranked model,
      Map<SeriesName, List<Holdout.Trial>> trials,
      Consumer<Row> print) {
    List<Holdout.Trial> own = trials.getOrDefault(model.fitted().name(), List.of());
    for (int i = 0; i < forecast.points().size(); i++) {
      print.accept(new Row(model, forecast.points().get(i), model.predictions().get(i), null));
    }
    own.forEach(trial -> print.accept(new Row(model, trial.point(), trial.predicted(), trial)));
    if (forecast.points().isEmpty() && own.isEmpty()) {
      print.accept(new Row(model, forecast.target(), model.cost(), null));
    }
  }

  private static List<Field<Row>> fields(boolean withTrials) {
    List<Field<Row>> fields = new ArrayList<>();
    fields.add(Field.plain("callpath", row -> row.model().fitted().name().callpath()));
    fields.add(Field.plain("metric", row -> row.model().fitted().name().metric()));
    fields.add(Field.plain("reduce", row -> row.model().fitted().measured().reduceLabel()));
    fields.add(Field.plain("formula", row -> row.model().fitted().model().text()));
    fields.add(Field.plain("point", row -> row.point().toString()));
    fields.add(Field.plain("value", row -> row.value().value()));
    fields.add(Field.plain("low", row -> row.value().low()));
    fields.add(Field.plain("high", row -> row.value().high()));
    fields.add(Field.plain("rank", row -> row.model().rank()));
    fields.add(Field.plain("grows_faster", row -> row.model().growsFaster()));
    fields.add(Field.plain("fits_well", row -> row.model().fitted().model().fitsWell()));
    fields.add(Field.plain("sum_only", row -> row.model().fitted().measured().sumOnly()));
    if (withTrials) {
      fields.add(ofTrial("actual", Holdout.Trial::actual));
      fields.add(ofTrial("error", Holdout.Trial::error));
    }
    return fields;
  }

  private static Field<Row> ofTrial(String name, Function<Holdout.Trial, Double> part) {
    return Field.plain(
        name,
        row -> {
          Holdout.Trial trial = row.trial();
          return trial == null || !Double.isFinite(part.apply(trial)) ? null : part.apply(trial);
        });
  }
}
