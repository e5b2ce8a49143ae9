package weft.source;

/** How much of a source will be looked at. A reader may write more than that. */
public enum Detail {
  ALL,

  /** Endpoints, and the count and bytes of the messages of each pair and kind. */
  PAIR_TOTALS,

  /** Endpoints, flows and packets, whatever messages they carry. */
  PACKETS,

  /** Events, and the wiring of each moment as a source of its own, the oldest first; no routes. */
  WIRINGS
}
