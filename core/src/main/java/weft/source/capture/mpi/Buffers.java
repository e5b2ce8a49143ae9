package weft.source.capture.mpi;

/**
 * The memory that the latest rendezvous offered. It tells a queue pair that MPI keeps for bulk
 * data, and that so carries no header, from another program's.
 */
final class Buffers {
  private static final int REMEMBERED = 256;

  private final long[] starts = new long[REMEMBERED];
  private final long[] lengths = new long[REMEMBERED];
  private int next;

  void announce(long start, long length) {
    if (start != 0 && MessageLog.isSize(length)) {
      starts[next] = start;
      lengths[next] = length;
      next = (next + 1) % REMEMBERED;
    }
  }

  boolean contains(long address) {
    for (int i = 0; i < REMEMBERED; i++) {
      if (Long.compareUnsigned(address - starts[i], lengths[i]) < 0) {
        return true;
      }
    }
    return false;
  }
}
