package weft.diagnose.time;

import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.util.Comparator;
import java.util.List;
import weft.table.TimeRange;

/** Sums the waiting that began at each rank, place and activity. */
@SuppressWarnings("EnumOrdinal") // It only indexes arrays that are never stored.
final class Delays {
  private static final class Sum {
    final int rank;
    final Part part;
    final Place place;
    double costNs;
    long firstNs = Long.MAX_VALUE;
    long lastNs = Long.MIN_VALUE;

    Sum(int rank, Part part, Place place) {
      this.rank = rank;
      this.part = part;
      this.place = place;
    }
  }

  private final Long2ObjectLinkedOpenHashMap<Sum> sums = new Long2ObjectLinkedOpenHashMap<>();

  void add(Timeline line, int call, Part part, double costNs) {
    long key = ((long) line.rank << 34) | ((long) line.typeId(call) << 2) | part.ordinal();
    Sum sum = sums.get(key);
    if (sum == null) {
      sum = new Sum(line.rank, part, line.type(call).place());
      sums.put(key, sum);
    }
    long startNs = line.phaseStartNs(part, call);
    sum.costNs += costNs;
    sum.firstNs = Math.min(sum.firstNs, startNs);
    sum.lastNs = Math.max(sum.lastNs, startNs + line.ns(part, call));
  }

  /** The largest first. */
  List<Delay> list(Job job) {
    return sums.values().stream()
        .map(
            sum ->
                new Delay(
                    job.ranks().get(sum.rank),
                    sum.part.activity(),
                    sum.place,
                    sum.costNs,
                    new TimeRange(sum.firstNs, sum.lastNs)))
        .sorted(Comparator.comparingDouble(Delay::causedNs).reversed())
        .toList();
  }
}
