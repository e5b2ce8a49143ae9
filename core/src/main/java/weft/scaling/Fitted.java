package weft.scaling;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import weft.WeftException;
import weft.fit.Measurement;
import weft.fit.Model;
import weft.fit.Modeler;
import weft.fit.Prediction;
import weft.fit.Series;

/** A series with its model. */
public record Fitted(Measured measured, Model model) {
  /** Explains {@link #openGrowth}, in sentences. */
  public static final String OPEN_GROWTH =
      "A term that is too small to show in the noise can still lead further out, and the interval"
          + " allows for that. Measure a larger scale to narrow it.";

  /** An interval is remarked on if it reaches this multiple of both the prediction and the data. */
  private static final double FAR_ABOVE = 2;

  static List<Fitted> all(List<Measured> series, Modeler modeler) {
    series.forEach(Fitted::checkParameters);
    List<Model> models =
        Workers.run(() -> modeler.fitAll(series.stream().map(Measured::series).toList()));
    return IntStream.range(0, series.size())
        .mapToObj(i -> new Fitted(series.get(i), models.get(i)))
        .toList();
  }

  private static void checkParameters(Measured measured) {
    Series series = measured.series();
    int count = series.parameters().size();
    if (count > Series.MAX_PARAMETERS
        && IntStream.range(0, count).filter(i -> series.coordinates(i).size() > 1).count()
            > Series.MAX_PARAMETERS) {
      throw new WeftException(
          "%s varies in %s, and a model takes at most %d parameters; keep the others fixed"
              .formatted(
                  measured.name(), String.join(", ", series.parameters()), Series.MAX_PARAMETERS));
    }
  }

  public SeriesName name() {
    return measured.name();
  }

  /** The point must have all of the series' parameters, and may have others. */
  public Prediction predict(Point point) {
    return model.predict(point.coordinates(measured.series().parameters()));
  }

  /**
   * Why a formula that fits well has an interval that reaches far above it, as a phrase in lower
   * case.
   *
   * @param prediction one of this model's
   */
  Optional<String> openGrowth(Prediction prediction) {
    if (!model.fitsWell() || prediction.high() <= FAR_ABOVE * Math.abs(prediction.value())) {
      return Optional.empty();
    }
    double highest =
        measured.series().measurements().stream().mapToDouble(Measurement::mean).max().orElse(0);
    if (prediction.high() <= FAR_ABOVE * Math.abs(highest)) {
      return Optional.empty();
    }
    return Optional.of(
        "the data cannot rule out " + (prediction.value() > highest ? "faster growth" : "growth"));
  }
}
