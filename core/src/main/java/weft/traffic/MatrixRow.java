package weft.traffic;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** Gathers one row of a matrix. What goes to a whole group is summed first and spread once. */
final class MatrixRow {
  private record Audience(PeerGroup group, int firstPosition) {}

  private record Amount(long messages, long bytes) {
    Amount plus(Amount other) {
      return new Amount(messages + other.messages, bytes + other.bytes);
    }
  }

  private final long[] messages;
  private final long[] bytes;
  private final BitSet touched = new BitSet();
  private final Map<Audience, Amount> toGroups = new HashMap<>();

  MatrixRow(int columns) {
    messages = new long[columns];
    bytes = new long[columns];
  }

  void add(int column, long moreMessages, long moreBytes) {
    if (column != PeerGroup.UNKNOWN) {
      messages[column] += moreMessages;
      bytes[column] += moreBytes;
      touched.set(column);
    }
  }

  void addToEach(PeerGroup group, int firstPosition, long moreMessages, long moreBytes) {
    toGroups.merge(
        new Audience(group, firstPosition), new Amount(moreMessages, moreBytes), Amount::plus);
  }

  /** Hands over the cells with traffic, in order, and starts an empty row. */
  void drain(int slice, int src, MatrixScan.CellSink sink) {
    toGroups.forEach(
        (to, amount) ->
            to.group().spread(to.firstPosition(), amount.messages(), amount.bytes(), this));
    toGroups.clear();
    for (int dst = touched.nextSetBit(0); dst >= 0; dst = touched.nextSetBit(dst + 1)) {
      if (messages[dst] != 0 || bytes[dst] != 0) {
        sink.accept(slice, src, dst, messages[dst], bytes[dst]);
      }
      messages[dst] = 0;
      bytes[dst] = 0;
    }
    touched.clear();
  }
}
