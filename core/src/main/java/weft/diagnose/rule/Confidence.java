package weft.diagnose.rule;

import java.util.Locale;

/** How sure a finding is of its cause. */
public enum Confidence {
  /** The data cannot tell it from another cause. The advice says what to record next. */
  LOW,
  /** The times fit this cause better than any other. */
  MEDIUM,
  /** The cause itself was seen. */
  HIGH;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
