package weft.source.capture.mpi;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.HashMap;
import java.util.Map;
import weft.source.capture.transport.Address;

/**
 * The memory that MPI processes offered to their peers: eager rings, and the buffers of the latest
 * rendezvous. The latter tell a queue pair that MPI keeps for bulk data, and that so carries no
 * header, from another program's.
 */
final class Buffers {
  private static final int REMEMBERED = 256;

  private final long[] starts = new long[REMEMBERED];
  private final long[] lengths = new long[REMEMBERED];
  private final Map<Address, IntSet> ringKeys = new HashMap<>();
  private int next;

  void announceRing(Address owner, int key) {
    ringKeys.computeIfAbsent(owner, first -> new IntOpenHashSet(2)).add(key);
  }

  boolean isRing(Address owner, int key) {
    IntSet keys = ringKeys.get(owner);
    return keys != null && keys.contains(key);
  }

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
