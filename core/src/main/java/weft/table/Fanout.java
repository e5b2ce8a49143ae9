package weft.table;

import java.util.Locale;

/**
 * To whom a participant of a collective sends. Never to itself; on an intercommunicator, always to
 * the other side.
 */
public enum Fanout {
  /** The root of a broadcast or scatter, or any participant of an all- form. */
  TO_OTHERS,
  /** A participant of a reduce or gather. */
  TO_ROOT,
  /** A participant of a scan. */
  TO_HIGHER;

  private final String label = name().toLowerCase(Locale.ROOT).replace('_', '-');

  /** As the tables spell it. */
  public String label() {
    return label;
  }
}
