package weft.phases;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import weft.phases.Phase.Occurrence;
import weft.table.TimeRange;

/**
 * Lays pieces out in time. Sends that belong to no piece count with the piece that they fall in,
 * and between pieces they form stretches of sync.
 */
final class Layout {
  /** A stretch in the making. */
  private static final class Slot {
    private final Form form;
    private final Matrix matrix;
    private long startNs = Long.MAX_VALUE;
    private long endNs = Long.MIN_VALUE;
    private long messages;
    private long bytes;
    private long smallSends;

    Slot(Form form, Matrix matrix) {
      this.form = form;
      this.matrix = matrix;
    }

    void add(Send send) {
      startNs = Math.min(startNs, send.timeNs());
      endNs = Math.max(endNs, send.lastNs());
      messages += send.messages();
      bytes += send.bytes();
      smallSends += send.role() == Send.Role.SMALL ? 1 : 0;
    }
  }

  /** A phase keeps the small sends after it if it has this many times more of them inside. */
  private static final int HABIT = 3;

  private final Sends sends;
  private final BitSet placed = new BitSet();
  private final List<Slot> slots = new ArrayList<>();

  private Layout(Sends sends) {
    this.sends = sends;
  }

  static List<Stretch> of(Sends sends, List<Piece> pieces) {
    Layout layout = new Layout(sends);
    pieces.forEach(piece -> IntStream.of(piece.indexes()).forEach(layout.placed::set));
    List<Send> gap = new ArrayList<>();
    int from = 0;
    for (Piece piece : pieces) {
      int first = Math.max(from, piece.indexes()[0]);
      layout.loose(from, first).mapToObj(sends::get).forEach(gap::add);
      from = Math.max(first, piece.indexes()[piece.size() - 1]);
      gap = layout.add(piece, layout.loose(first, from).toArray(), gap);
    }
    layout.loose(from, sends.size()).mapToObj(sends::get).forEach(gap::add);
    layout.addGap(gap);
    return layout.stretches();
  }

  private IntStream loose(int from, int to) {
    return IntStream.range(from, to).filter(index -> !placed.get(index));
  }

  /**
   * Adds a gap and the piece after it, and gives the start of the next gap. A rank that is done
   * enters the barrier while others still send, and that message is not part of the phase.
   */
  private List<Send> add(Piece piece, int[] meanwhile, List<Send> gapBefore) {
    Slot slot = new Slot(piece.form(), piece.matrix());
    Int2IntOpenHashMap firsts = new Int2IntOpenHashMap();
    Int2IntOpenHashMap lasts = new Int2IntOpenHashMap();
    for (int index : piece.indexes()) {
      slot.add(sends.get(index));
      firsts.putIfAbsent(sends.get(index).src(), index);
      lasts.put(sends.get(index).src(), index);
    }
    // A rank that only receives is in the phase while all of the senders are.
    firsts.defaultReturnValue(firsts.values().intStream().max().orElseThrow());
    lasts.defaultReturnValue(lasts.values().intStream().min().orElseThrow());
    List<Send> gapAfter = new ArrayList<>();
    for (int index : meanwhile) {
      Send send = sends.get(index);
      boolean barrier = send.role() == Send.Role.NONE && send.src() != send.dst();
      if (barrier && index < firsts.get(send.src())) {
        gapBefore.add(send);
      } else if (barrier && index > lasts.get(send.src())) {
        gapAfter.add(send);
      } else {
        slot.add(send);
      }
    }
    addGap(gapBefore);
    slots.add(slot);
    return gapAfter;
  }

  private void addGap(List<Send> gap) {
    if (gap.isEmpty()) {
      return;
    }
    long small = gap.stream().filter(send -> send.role() == Send.Role.SMALL).count();
    boolean lastStep =
        !slots.isEmpty()
            && gap.stream().allMatch(s -> s.role() == Send.Role.SMALL || s.src() == s.dst())
            && slots.get(slots.size() - 1).smallSends >= HABIT * small;
    if (!lastStep) {
      slots.add(new Slot(Form.SYNC, new Matrix()));
    }
    gap.forEach(slots.get(slots.size() - 1)::add);
  }

  private List<Stretch> stretches() {
    List<Stretch> stretches = new ArrayList<>();
    long earliestNs = Long.MIN_VALUE;
    for (int i = 0; i < slots.size(); i++) {
      Slot slot = slots.get(i);
      long startNs = Math.max(slot.startNs, earliestNs);
      long endNs = slot.endNs;
      int next = i + 1 < slots.size() && slots.get(i + 1).form.is(Pattern.SYNC) ? i + 2 : i + 1;
      if (next < slots.size() && slots.get(next).startNs < endNs) {
        Slot following = slots.get(next);
        if (slot.form.is(Pattern.SYNC)) {
          endNs = following.startNs;
          startNs = Math.max(earliestNs, Math.min(startNs, endNs));
        } else {
          // Where ranks were in two phases at once, the boundary is the middle of that time.
          long overlapNs = Math.max(startNs, following.startNs);
          endNs = overlapNs + (Math.min(endNs, following.endNs) - overlapNs) / 2;
        }
      }
      earliestNs = Math.max(startNs, endNs);
      TimeRange range = new TimeRange(startNs, earliestNs);
      stretches.add(
          new Stretch(slot.form, slot.matrix, new Occurrence(range, slot.messages, slot.bytes)));
    }
    return stretches;
  }
}
