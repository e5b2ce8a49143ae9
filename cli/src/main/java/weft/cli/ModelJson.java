package weft.cli;

import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weft.cli.output.JsonObject;
import weft.fit.Factor;
import weft.fit.Formula;
import weft.fit.Model;
import weft.fit.Prediction;
import weft.fit.Segment;
import weft.fit.Term;
import weft.scaling.Forecast;
import weft.scaling.Holdout;
import weft.scaling.Measured;
import weft.scaling.NextPoints;
import weft.scaling.Point;
import weft.scaling.Ranked;
import weft.scaling.SeriesName;
import weft.scaling.StorageWall;

/** The JSON of {@code weft model}. */
final class ModelJson {
  private ModelJson() {}

  static void print(Forecast forecast, Holdout holdout, String modeler, PrintWriter out) {
    Map<SeriesName, List<Holdout.Trial>> trials = holdout.bySeries();
    JsonObject document =
        new JsonObject()
            .with("modeler", modeler)
            .with("parameters", forecast.parameters().modelled())
            .with("fixed", forecast.parameters().fixed().values())
            .with("target", forecast.target().values())
            .with("storage_wall", forecast.storageWall().map(ModelJson::wall).orElse(null))
            .with("advice", forecast.advice().stream().map(ModelJson::advice).toList());
    if (!trials.isEmpty()) {
      document.with("holdout", summary(holdout));
    }
    document.printWith(
        "models",
        forecast.models().stream().map(each -> model(each, forecast.points(), trials)),
        out);
  }

  private static JsonObject model(
      Ranked ranked, List<Point> points, Map<SeriesName, List<Holdout.Trial>> trials) {
    Measured measured = ranked.fitted().measured();
    Model model = ranked.fitted().model();
    JsonObject object =
        new JsonObject()
            .with("callpath", measured.name().callpath())
            .with("metric", measured.name().metric());
    formula(object, model.text(), model.formula())
        .with(
            "predictions",
            IntStream.range(0, points.size())
                .mapToObj(i -> prediction(points.get(i), ranked.predictions().get(i)))
                .toList())
        .with("reduce", measured.reduceLabel())
        .with("sum_only", measured.sumOnly())
        .with("rank", ranked.rank())
        .with("cost", ranked.cost().value())
        .with("grows_faster", ranked.growsFaster())
        .with("fits_well", model.fitsWell())
        .with("doubt", model.doubt().orElse(null))
        .with("points", measured.series().measurements().size())
        .with("smape", model.scores().smape())
        .with("segments", model.segments().stream().map(ModelJson::segment).toList());
    if (!trials.isEmpty()) {
      List<Holdout.Trial> own = trials.getOrDefault(measured.name(), List.of());
      object.with("holdout", own.stream().map(ModelJson::trial).toList());
    }
    return object;
  }

  private static JsonObject formula(JsonObject object, String text, Formula formula) {
    return object
        .with("formula", text)
        .with("constant", formula.constant())
        .with("terms", formula.terms().stream().map(ModelJson::term).toList());
  }

  private static JsonObject term(Term term) {
    return new JsonObject()
        .with("coefficient", term.coefficient())
        .with("factors", term.factors().stream().map(ModelJson::factor).toList());
  }

  private static JsonObject factor(Factor factor) {
    return new JsonObject()
        .with("param", factor.parameter())
        .with("power", factor.power().toString())
        .with("log", factor.log());
  }

  private static JsonObject segment(Segment segment) {
    JsonObject range =
        new JsonObject()
            .with("param", segment.parameter())
            .with("from", segment.from())
            .with("to", segment.to());
    return formula(range, segment.formula().text(), segment.formula());
  }

  private static JsonObject prediction(Point point, Prediction prediction) {
    return new JsonObject()
        .with("point", point.values())
        .with("value", prediction.value())
        .with("low", prediction.low())
        .with("high", prediction.high());
  }

  private static JsonObject trial(Holdout.Trial trial) {
    return prediction(trial.point(), trial.predicted())
        .with("actual", trial.actual())
        .with("error", trial.error());
  }

  private static JsonObject summary(Holdout holdout) {
    return new JsonObject()
        .with("points", holdout.trials().size())
        .with("median_error", boxed(holdout.error(0.5)))
        .with("p90_error", boxed(holdout.error(0.9)))
        .with("coverage", boxed(holdout.coverage()));
  }

  private static JsonObject wall(StorageWall wall) {
    return new JsonObject()
        .with("param", wall.parameter())
        .with("value", boxed(wall.scale()))
        .with("low", boxed(wall.earliest()))
        .with("high", boxed(wall.latest()))
        .with("reach", wall.reach())
        .with("io", wall.io().stream().map(SeriesName::callpath).toList())
        .with("text", wall.text());
  }

  private static JsonObject advice(NextPoints next) {
    return new JsonObject()
        .with("reason", next.reason())
        .with("measure_next", next.points().stream().map(Point::values).toList())
        .with("series", next.series().size());
  }

  private static @Nullable Double boxed(OptionalDouble value) {
    return value.isPresent() ? value.getAsDouble() : null;
  }
}
