package weft.source.capture.mpi;

/** How well one transport message fits a layout. */
enum Fit {
  /** The layout has no such message. */
  MISFIT(0),
  /** The capture lacks the bytes that would tell. */
  CUT(0),
  /** Bulk data, which has no header and so fits any layout. */
  BULK(0),
  /** It fits, as other payloads easily might. */
  POSSIBLE(0),
  /** Fewer than one random payload in a million would fit as well. */
  LIKELY(1),
  /** Fewer than one in a billion would, and no plain pattern such as a constant or a counter. */
  CONVINCING(4);

  private final int evidence;

  Fit(int evidence) {
    this.evidence = evidence;
  }

  int evidence() {
    return evidence;
  }
}
