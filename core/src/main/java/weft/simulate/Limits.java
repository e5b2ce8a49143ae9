package weft.simulate;

import java.util.Optional;
import weft.scenario.Scenario;

/** Holds a scenario that was derived from a file to the limits of one that is read. */
public final class Limits {
  private Limits() {}

  /** Why it is too large to start, with the way out. */
  public static Optional<String> objection(Scenario scenario) {
    return new Effort(scenario).objection().map(Effort.Remark::text);
  }
}
