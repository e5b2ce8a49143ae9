package weft.source.log;

/** Looks for one expression in lines. Not safe for use by several threads. */
interface Search {
  /** Whether the stretch holds a match; {@code ^} is its start. */
  boolean find(byte[] bytes, int from, int to);

  /** False only if no stretch that begins with this byte (256 for an empty one) holds a match. */
  default boolean mayBeginWith(int value) {
    return true;
  }

  /** Negative if the group took no part. Groups count from 1. */
  int start(int group);

  /** Group 0 is the whole match. */
  int end(int group);
}
