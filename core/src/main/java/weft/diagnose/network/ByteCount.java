package weft.diagnose.network;

import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;
import weft.diagnose.time.Transfer;

/** The bytes of some transfers, each counted at one moment, for sums over any time. */
final class ByteCount {
  private final long[] timesNs;
  private final double[] bytesBefore;

  ByteCount(List<Transfer> transfers, ToLongFunction<Transfer> moment) {
    List<Transfer> sorted = transfers.stream().sorted(Comparator.comparingLong(moment)).toList();
    timesNs = sorted.stream().mapToLong(moment).toArray();
    bytesBefore = new double[timesNs.length + 1];
    for (int at = 0; at < timesNs.length; at++) {
      bytesBefore[at + 1] = bytesBefore[at] + sorted.get(at).bytes();
    }
  }

  double before(long timeNs) {
    int low = 0;
    for (int high = timesNs.length; low < high; ) {
      int middle = (low + high) >>> 1;
      if (timesNs[middle] < timeNs) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return bytesBefore[low];
  }
}
