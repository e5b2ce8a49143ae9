package weft.source;

/** How much of a source will be looked at. A reader may write more than that. */
public enum Detail {
  ALL,

  /** Endpoints, and the count and bytes of the messages of each pair and kind. */
  PAIR_TOTALS,

  /** Endpoints, flows and packets, whatever messages they carry. */
  PACKETS
}
