package weft.diff;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import weft.diff.Change.Aspect;
import weft.diff.Change.Unit;
import weft.run.Dataset;
import weft.traffic.MessageDistributions;
import weft.traffic.Selection;
import weft.units.Human;

/** Compares the mean size of messages, and how many there are from one power of two to the next. */
final class SizeChanges {
  private final SortedMap<Long, Double> counts = new TreeMap<>();
  private double messages;
  private double bytes;

  private SizeChanges(Dataset data, Selection selection) {
    new MessageDistributions(data, selection)
        .sizeClasses()
        .forEach(
            bucket -> {
              counts.put(bucket.value(), (double) bucket.count());
              messages += bucket.count();
              bytes += bucket.bytes();
            });
  }

  static List<Change> between(Dataset before, Selection earlier, Dataset after, Selection later) {
    return new SizeChanges(before, earlier).to(new SizeChanges(after, later));
  }

  private List<Change> to(SizeChanges after) {
    List<Change> changes = new ArrayList<>();
    double mean = bytes / messages;
    double meanAfter = after.bytes / after.messages;
    if (messages > 0 && after.messages > 0 && mean != meanAfter) {
      double impact = Math.abs(meanAfter - mean) / Math.max(mean, meanAfter);
      changes.add(new Change(Aspect.SIZE, "mean", Unit.BYTES, mean, meanAfter, impact, true));
    }
    SortedSet<Long> classes = new TreeSet<>(counts.keySet());
    classes.addAll(after.counts.keySet());
    for (long least : classes) {
      double more = after.counts.getOrDefault(least, 0.0) - counts.getOrDefault(least, 0.0);
      if (more != 0) {
        // One byte more can empty a class, so only the mean is significant.
        changes.add(
            new Change(
                Aspect.SIZE,
                label(least),
                Unit.MESSAGES,
                counts.get(least),
                after.counts.get(least),
                Math.abs(more) / Math.max(messages, after.messages),
                false));
      }
    }
    return changes;
  }

  private static String label(long least) {
    String from = Human.bytes((double) least);
    return least <= 1 ? from : from + " to <" + Human.bytes(2.0 * least);
  }
}
