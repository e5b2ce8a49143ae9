package weft.source.log;

/** Looks for one expression in lines. Not safe for use by several threads. */
interface Search {
  /** Whether the stretch holds a match; {@code ^} is its start. */
  boolean find(byte[] bytes, int from, int to);

  /** Negative if the group took no part. */
  int start(int group);

  /** Group 0 is the whole match. */
  int end(int group);
}
