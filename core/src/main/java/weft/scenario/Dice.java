package weft.scenario;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.Random;

/** Separate streams of chance, so that a job's do not change with the others' presence. */
final class Dice {
  enum Use {
    PLACEMENT,
    PARTNERS,
    PAUSES
  }

  private Dice() {}

  static Random of(Scenario scenario, int job, Use use) {
    long stream = (long) job << Integer.SIZE ^ use.name().hashCode();
    return new Random(
        HashCommon.murmurHash3(HashCommon.murmurHash3(scenario.settings().seed()) + stream));
  }
}
