package weft.source.log;

/**
 * Bounds the steps of a search. Each line earns steps in proportion to its length, and what is left
 * is saved up to a limit, so that one hard line passes and a file of them does not.
 */
final class Effort {
  private static final long MOST_STEPS = 50_000_000;
  private static final long STEPS_PER_BYTE = 2_000;

  private long steps = MOST_STEPS;

  /** The search would not end in good time. */
  static final class Exhausted extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  void earn(int bytes) {
    steps = Math.min(MOST_STEPS, steps + STEPS_PER_BYTE * bytes);
  }

  /** Counts steps, and leaves the check to the next {@link #spend}. */
  void note(int taken) {
    steps -= taken;
  }

  void spend(int taken) {
    steps -= taken;
    if (steps < 0) {
      throw new Exhausted();
    }
  }
}
