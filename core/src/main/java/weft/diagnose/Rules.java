package weft.diagnose;

import java.util.ArrayList;
import java.util.List;
import weft.diagnose.rule.Rule;

/** All rules. Each sees the findings of those before it, so the surest evidence comes first. */
final class Rules {
  private Rules() {}

  static List<Rule> all() {
    List<Rule> rules = new ArrayList<>();
    // Compute: a rank without a CPU imitates every other cause.

    // Storage: gathering data for one writer imitates incast.

    // Network.

    return rules;
  }
}
