package weft.sim;

import static weft.sim.Packets.NONE;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * Finds a routing deadlock, also while the rest of the fabric is busy: lanes that wait for credit,
 * all of which is held by packets that wait in such lanes.
 */
final class CreditLoop {
  private final Lanes lanes;
  private final Packets packets;
  private final BitSet stuck = new BitSet();

  // By lane: how much of its credit waits in other lanes, and one of those.
  private final int[] heldBytes;
  private final int[] awaited;

  private CreditLoop(Lanes lanes, Packets packets) {
    this.lanes = lanes;
    this.packets = packets;
    heldBytes = new int[lanes.count()];
    awaited = new int[lanes.count()];
  }

  /** The channels of one loop, in the direction of travel; empty if there is none. */
  static List<Integer> find(Lanes lanes, Packets packets) {
    CreditLoop search = new CreditLoop(lanes, packets);
    for (int lane = 0; lane < lanes.count(); lane++) {
      search.noteWaiting(lane);
    }
    search.dropThoseThatWillMove();
    return search.stuck.isEmpty() ? List.of() : search.loop();
  }

  private void noteWaiting(int lane) {
    stuck.set(lane, lanes.unfunded(lane) != NONE);
    forEachHolder(
        lane,
        packet -> {
          heldBytes[packets.creditor(packet)] += packets.creditBytes(packet);
          awaited[packets.creditor(packet)] = lane;
        });
  }

  /** A lane that can get credit may free those whose credit its packets hold. */
  private void dropThoseThatWillMove() {
    IntArrayList freed = new IntArrayList();
    stuck.stream().filter(lane -> heldBytes[lane] < lanes.loanedBytes(lane)).forEach(freed::add);
    while (!freed.isEmpty()) {
      int lane = freed.popInt();
      if (stuck.get(lane)) {
        stuck.clear(lane);
        forEachHolder(lane, packet -> freed.add(packets.creditor(packet)));
      }
    }
  }

  private List<Integer> loop() {
    IntArrayList walked = new IntArrayList();
    int lane = stuck.nextSetBit(0);
    for (; !walked.contains(lane); lane = awaited[lane]) {
      walked.add(lane);
    }
    return walked.intStream().skip(walked.indexOf(lane)).mapToObj(lanes::channel).toList();
  }

  /** The packets that wait in this lane with another's credit. */
  private void forEachHolder(int lane, IntConsumer action) {
    for (int packet = lanes.unfunded(lane); packet != NONE; packet = packets.behind(packet)) {
      if (packets.creditor(packet) != NONE) {
        action.accept(packet);
      }
    }
  }
}
