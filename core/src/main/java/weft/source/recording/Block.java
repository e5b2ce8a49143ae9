package weft.source.recording;

/**
 * The header of a stretch of one stream.
 *
 * @param offset of the first record within the stream
 * @param snapshot the records are what the stream would add if it ended at {@code offset}
 * @param writer the pid that read the anchor
 * @param clock ticks are comparable where this is equal
 */
record Block(
    long process,
    int stream,
    long offset,
    int length,
    boolean snapshot,
    int writer,
    long clock,
    Anchor anchor) {
  static final String MAGIC = "WEFTTRC1";
  static final int DEFINITIONS_STREAM = 0;

  /** One moment on three clocks. */
  record Anchor(long tick, long monotonicNs, long realtimeNs) {}

  long end() {
    return offset + length;
  }
}
