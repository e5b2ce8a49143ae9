package weft.advise;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import weft.scenario.Outcome;
import weft.scenario.Scenario;

/** One kind of change to a scenario. */
interface Remedy {
  Kind kind();

  /** Why it cannot apply, if so. */
  Optional<String> obstacle(Scenario scenario);

  /**
   * The ways to carry it out, the gentlest first.
   *
   * @param before how the jobs fare with no remedy
   */
  List<UnaryOperator<Plan>> variants(Scenario scenario, List<Outcome> before);
}
