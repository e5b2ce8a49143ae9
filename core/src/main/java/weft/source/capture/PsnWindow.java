package weft.source.capture;

import java.util.Arrays;

/**
 * Which sequence numbers of one PSN space have been seen: all below {@link #next}, but for a
 * bounded list of holes. Numbers here are positions: PSNs unwrapped to 64 bits.
 *
 * <p>A hole is either a gap, whose packets must have been sent, or slack: numbers that may never
 * have been used in this space, such as those that a read request reserves.
 */
final class PsnWindow {
  enum Arrival {
    NEW,
    /** Fills a gap. */
    LATE,
    /** Fills slack. */
    IN_SLACK,
    REPEATED
  }

  private static final int MOST_HOLES = 256;
  private static final long[] NONE = {};

  // A hole takes three slots of `holes`, which is sorted: from, to (exclusive), and 1 for a gap.
  private static final int SLOTS = 3;

  private final long first;
  private long earliest;
  private long next;
  private long[] holes = NONE;
  private int used;
  private long forgotten;

  /** All before the first packet is slack, since the capture may have begun in mid-flow. */
  PsnWindow(int firstPsn) {
    first = firstPsn;
    earliest = firstPsn;
    next = firstPsn;
  }

  long first() {
    return first;
  }

  long next() {
    return next;
  }

  /** The position nearest to {@link #next} that has this PSN. */
  long position(int psn) {
    return next + ((psn - (int) next) << 8 >> 8);
  }

  /** Notes a packet. If it skips numbers, the first {@code slack} of them are no gap. */
  Arrival add(long position, long slack) {
    if (position < next) {
      return fill(position);
    }
    if (position > next) {
      long gapFrom = next + Math.min(slack, position - next);
      insert(used, next, gapFrom, false);
      insert(used, gapFrom, position, true);
    }
    next = position + 1;
    return Arrival.NEW;
  }

  /** Turns the gap that begins at {@code from} into slack, if it is no longer than {@code most}. */
  void excuse(long from, long most) {
    for (int hole = 0; hole < used; hole += SLOTS) {
      if (holes[hole] == from && holes[hole + 1] - from <= most) {
        holes[hole + 2] = 0;
      }
    }
  }

  /** How many packets before this position are in gaps. */
  long missingBefore(long position) {
    long missing = forgotten;
    for (int hole = 0; hole < used; hole += SLOTS) {
      missing += holes[hole + 2] * Math.max(0, Math.min(holes[hole + 1], position) - holes[hole]);
    }
    return missing;
  }

  private Arrival fill(long position) {
    if (position < earliest) {
      insert(0, position + 1, earliest, false);
      earliest = position;
      return Arrival.IN_SLACK;
    }
    int hole = used - SLOTS;
    while (hole >= 0 && holes[hole] > position) {
      hole -= SLOTS;
    }
    if (hole < 0 || position >= holes[hole + 1]) {
      return Arrival.REPEATED;
    }
    long from = holes[hole];
    boolean gap = holes[hole + 2] == 1;
    holes[hole] = position + 1;
    if (holes[hole] == holes[hole + 1]) {
      used -= SLOTS;
      System.arraycopy(holes, hole + SLOTS, holes, hole, used - hole);
    }
    insert(hole, from, position, gap);
    return gap ? Arrival.LATE : Arrival.IN_SLACK;
  }

  private void insert(int hole, long from, long to, boolean gap) {
    if (from == to) {
      return;
    }
    if (used == holes.length) {
      holes = Arrays.copyOf(holes, Math.max(2 * SLOTS, 2 * used));
    }
    System.arraycopy(holes, hole, holes, hole + SLOTS, used - hole);
    holes[hole] = from;
    holes[hole + 1] = to;
    holes[hole + 2] = gap ? 1 : 0;
    used += SLOTS;
    if (used == MOST_HOLES * SLOTS) {
      used /= 2;
      forgotten = missingBefore(next);
      System.arraycopy(holes, used, holes, 0, used);
    }
  }
}
