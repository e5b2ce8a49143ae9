package weft.table;

import java.util.Locale;

/** What a message was for. */
public enum MessageKind {
  P2P,
  COLLECTIVE,
  RMA,
  STORAGE,
  OTHER;

  private final String label = name().toLowerCase(Locale.ROOT).replace('_', '-');

  /** As the tables spell it. */
  public String label() {
    return label;
  }
}
