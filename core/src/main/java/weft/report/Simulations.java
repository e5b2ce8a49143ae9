package weft.report;

import weft.run.Dataset;

/** Tells the runs of {@code weft simulate} from the rest. */
final class Simulations {
  /** A query for their names. */
  static final String RUNS = "SELECT DISTINCT run FROM messages WHERE origin = 'simulated'";

  private Simulations() {}

  static boolean areIn(Dataset data) {
    return !data.list(String.class, RUNS).isEmpty();
  }
}
