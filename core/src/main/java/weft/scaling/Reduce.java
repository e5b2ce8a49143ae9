package weft.scaling;

import java.util.Locale;

/** How the values of a job's ranks become one. */
public enum Reduce {
  MAX,
  MEAN,
  SUM;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
