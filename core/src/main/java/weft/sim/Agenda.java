package weft.sim;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/**
 * The events to come, on a wheel of time slots. An event is a number: first the channels, and then
 * each {@link Event}. Adding and taking cost constant time and allocate nothing, but for events
 * beyond the wheel's 17 µs, which wait in a heap.
 *
 * <p>Events in one slot of about a nanosecond fire in the order of adding, each with its own exact
 * time. So the order is deterministic, and wrong by less than a slot.
 */
final class Agenda {
  static final int NONE = -1;

  private record Distant(long atPs, long order, int event) {}

  private static final int SLOT_BITS = 10;
  private static final int SLOTS = 1 << 14;
  private static final int MASK = SLOTS - 1;

  private final int channels;
  private final List<Event> others = new ArrayList<>();
  private final int[] first = new int[SLOTS];
  private final int[] last = new int[SLOTS];
  private final long[] occupied = new long[SLOTS / Long.SIZE];
  private final PriorityQueue<Distant> distant =
      new PriorityQueue<>(
          Comparator.comparingLong(Distant::atPs).thenComparingLong(Distant::order));

  // By event: its latest time, and the next in its slot.
  private long[] atPs;
  private int[] later;

  /** The wheel holds the slots from this one on, and the heap only later ones. */
  private long slot;

  private int onWheel;
  private long distantAdded;

  Agenda(int channels) {
    this.channels = channels;
    atPs = new long[channels + 1];
    later = new int[channels + 1];
    Arrays.fill(first, NONE);
  }

  void add(Event event, long timePs) {
    if (event.id == Event.UNREGISTERED) {
      event.id = channels + others.size();
      others.add(event);
      if (event.id == later.length) {
        atPs = Arrays.copyOf(atPs, 2 * event.id);
        later = Arrays.copyOf(later, 2 * event.id);
      }
    }
    add(event.id, timePs);
  }

  void add(int event, long timePs) {
    atPs[event] = timePs;
    long target = Math.max(slot, timePs >> SLOT_BITS);
    if (target - slot >= SLOTS) {
      Time.check(timePs);
      distant.add(new Distant(timePs, distantAdded++, event));
      return;
    }
    int index = (int) target & MASK;
    if (first[index] == NONE) {
      first[index] = event;
      occupied[index / Long.SIZE] |= 1L << index;
    } else {
      later[last[index]] = event;
    }
    last[index] = event;
    later[event] = NONE;
    onWheel++;
  }

  /** The time for which the event was last added. */
  long timePs(int event) {
    return atPs[event];
  }

  Event other(int event) {
    return others.get(event - channels);
  }

  boolean isEmpty() {
    return onWheel == 0 && distant.isEmpty();
  }

  /** Removes the next event; {@link #NONE} if the slots that end by {@code limitPs} have none. */
  int take(long limitPs) {
    if (first[(int) slot & MASK] == NONE && !isEmpty()) {
      turnTo(Math.min(nextSlot(), Math.max(slot, limitPs >> SLOT_BITS)));
    }
    int index = (int) slot & MASK;
    int event = first[index];
    if (event == NONE || slot >= limitPs >> SLOT_BITS) {
      return NONE;
    }
    first[index] = later[event];
    if (later[event] == NONE) {
      occupied[index / Long.SIZE] &= ~(1L << index);
    }
    onWheel--;
    return event;
  }

  private long nextSlot() {
    if (onWheel == 0) {
      return distant.element().atPs >> SLOT_BITS;
    }
    long next = slot;
    while (true) {
      int index = (int) next & MASK;
      long rest = occupied[index / Long.SIZE] >>> index;
      if (rest != 0) {
        return next + Long.numberOfTrailingZeros(rest);
      }
      next += Long.SIZE - index % Long.SIZE;
    }
  }

  private void turnTo(long next) {
    slot = next;
    while (!distant.isEmpty() && (distant.element().atPs >> SLOT_BITS) - slot < SLOTS) {
      Distant near = distant.remove();
      add(near.event, near.atPs);
    }
  }
}
