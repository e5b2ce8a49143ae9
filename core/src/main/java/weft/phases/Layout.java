package weft.phases;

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
    int from = 0;
    for (Piece piece : pieces) {
      int first = Math.max(from, piece.indexes()[0]);
      layout.addGap(layout.loose(from, first));
      from = Math.max(first, piece.indexes()[piece.size() - 1]);
      Slot slot = new Slot(piece.form(), piece.matrix());
      IntStream.of(piece.indexes()).mapToObj(sends::get).forEach(slot::add);
      layout.loose(first, from).forEach(slot::add);
      layout.slots.add(slot);
    }
    layout.addGap(layout.loose(from, sends.size()));
    return layout.stretches();
  }

  private List<Send> loose(int from, int to) {
    return IntStream.range(from, to).filter(i -> !placed.get(i)).mapToObj(sends::get).toList();
  }

  private void addGap(List<Send> gap) {
    if (gap.isEmpty()) {
      return;
    }
    boolean lastStep =
        !slots.isEmpty()
            && gap.stream().allMatch(send -> send.role() == Send.Role.SMALL)
            && slots.get(slots.size() - 1).smallSends >= (long) HABIT * gap.size();
    if (!lastStep) {
      slots.add(new Slot(Form.SYNC, new Matrix()));
    }
    gap.forEach(slots.get(slots.size() - 1)::add);
  }

  /** Where ranks were in two phases at once, the boundary is the middle of that time. */
  private List<Stretch> stretches() {
    List<Stretch> stretches = new ArrayList<>();
    long earliestNs = Long.MIN_VALUE;
    for (int i = 0; i < slots.size(); i++) {
      Slot slot = slots.get(i);
      long startNs = Math.max(slot.startNs, earliestNs);
      long endNs = slot.endNs;
      if (i + 1 < slots.size() && slots.get(i + 1).startNs < endNs) {
        Slot next = slots.get(i + 1);
        long overlapNs = Math.max(startNs, next.startNs);
        endNs = overlapNs + (Math.min(endNs, next.endNs) - overlapNs) / 2;
      }
      earliestNs = Math.max(startNs, endNs);
      TimeRange range = new TimeRange(startNs, earliestNs);
      stretches.add(
          new Stretch(slot.form, slot.matrix, new Occurrence(range, slot.messages, slot.bytes)));
    }
    return stretches;
  }
}
