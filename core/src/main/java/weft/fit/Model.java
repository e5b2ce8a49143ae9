package weft.fit;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What a modeler found for one series. */
public final class Model {
  private final Formula formula;
  private final List<Segment> segments;
  private final Optional<String> doubt;
  private final Scores scores;
  private final Function<List<Double>, Prediction> predictor;

  Model(
      Formula formula,
      List<Segment> segments,
      Optional<String> doubt,
      Scores scores,
      Function<List<Double>, Prediction> predictor) {
    this.formula = formula;
    this.segments = List.copyOf(segments);
    this.doubt = doubt;
    this.scores = scores;
    this.predictor = predictor;
  }

  /** The likeliest formula; with change points, that of the last segment. */
  public Formula formula() {
    return formula;
  }

  /** Two or more segments in ascending order, or none if the series has no change point. */
  public List<Segment> segments() {
    return segments;
  }

  /** The formula, or each segment's formula with its range. */
  public String text() {
    return segments.isEmpty()
        ? formula.text()
        : segments.stream().map(this::text).collect(Collectors.joining("; "));
  }

  private String text(Segment segment) {
    String from = Formula.number(segment.from());
    String to = Formula.number(segment.to());
    String range;
    if (segment.equals(segments.get(0))) {
      range = segment.parameter() + " <= " + to;
    } else if (segment.equals(segments.get(segments.size() - 1))) {
      range = segment.parameter() + " >= " + from;
    } else {
      range = from + " <= " + segment.parameter() + " <= " + to;
    }
    return segment.formula().text() + " for " + range;
  }

  public boolean fitsWell() {
    return doubt.isEmpty();
  }

  /** Why the formula should not be trusted, as a phrase in lower case; empty if it fits well. */
  public Optional<String> doubt() {
    return doubt;
  }

  public Scores scores() {
    return scores;
  }

  /**
   * Predicts the mean of the repetitions at a point.
   *
   * @param point one coordinate for each parameter of the series, in its order
   */
  public Prediction predict(List<Double> point) {
    if (point.size() != formula.parameters().size()) {
      throw new IllegalArgumentException(point + " is not a point in " + formula.parameters());
    }
    return predictor.apply(point);
  }
}
