package weft.source.capture.mpi;

import java.util.BitSet;

/** Remembers which of the latest 16-bit sequence numbers were seen. */
final class SequenceWindow {
  // UCX keeps at most 1,025 datagrams unacknowledged.
  private static final int SIZE = 2048;

  private final BitSet seen = new BitSet();
  private short newest;

  /** False for a repeat. A number far from the window starts it anew, as after a long gap. */
  boolean add(short sequence) {
    int ahead = (short) (sequence - newest);
    if (seen.isEmpty() || Math.abs(ahead) >= SIZE) {
      seen.clear();
      newest = sequence;
    } else {
      for (; ahead > 0; ahead--) {
        seen.clear(slot(++newest));
      }
    }
    boolean repeat = seen.get(slot(sequence));
    seen.set(slot(sequence));
    return !repeat;
  }

  private static int slot(short sequence) {
    return sequence & (SIZE - 1);
  }
}
