package weft.phases;

import java.util.Locale;

/** The family of a traffic matrix. */
public enum Pattern {
  RING,
  STENCIL,
  ALL_TO_ALL,
  ALL_TO_ONE,
  ONE_TO_ALL,
  BUTTERFLY,
  PAIRS,
  IRREGULAR,
  /** Start-up, barriers and small reductions alone. */
  SYNC;

  /** As the output spells it. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
