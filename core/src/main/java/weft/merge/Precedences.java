package weft.merge;

/** Takes facts of the form "this moment on one host was not after that moment on another". */
interface Precedences {
  /** Each time is on its own host's clock. */
  void precedes(int from, long fromNs, int to, long toNs);
}
