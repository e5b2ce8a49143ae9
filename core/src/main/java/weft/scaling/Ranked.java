package weft.scaling;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weft.fit.Prediction;

/**
 * A model, and where it stands among those of its metric.
 *
 * @param cost at the forecast's target
 * @param rank from 1 for the costliest; null for a total
 * @param predictions one for each of the forecast's points
 */
public record Ranked(
    Fitted fitted,
    Prediction cost,
    @Nullable Integer rank,
    boolean growsFaster,
    List<Prediction> predictions) {
  /** As {@link Fitted#openGrowth}, at the target. */
  public Optional<String> openGrowth() {
    return fitted.openGrowth(cost);
  }
}
