package weft.replay;

import org.jspecify.annotations.Nullable;
import weft.fabric.Fabric;
import weft.scenario.Placement;
import weft.scenario.Scenario;

/**
 * What is to be different from the recorded case. What is null stays as it was.
 *
 * @param fabric if null, that of the neighbours
 * @param seed decides a random placement, and the neighbours' partners and pauses
 */
public record Change(
    @Nullable Fabric fabric,
    @Nullable Placement placement,
    @Nullable Integer ranksPerHost,
    @Nullable Scenario neighbours,
    long seed) {
  public static final Change NONE = new Change(null, null, null, null, 1);

  boolean isNone() {
    return fabric == null && placement == null && ranksPerHost == null && neighbours == null;
  }
}
