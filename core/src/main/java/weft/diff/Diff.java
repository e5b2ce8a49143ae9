package weft.diff;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import weft.table.MessageKind;
import weft.traffic.Selection;

/**
 * The differences between two sides.
 *
 * @param changes the largest impact first
 * @param omissions what could not be compared and why, each a phrase that follows "left out"
 */
public record Diff(List<Change> changes, List<String> omissions) {
  public static Diff of(Side before, Side after) {
    List<Change> changes = new ArrayList<>();
    List<String> omissions = new ArrayList<>();
    compareTraffic(before, after, changes, omissions);
    boolean timedBefore = CallChanges.hasCalls(before);
    if (timedBefore != CallChanges.hasCalls(after)) {
      omissions.add("time per call, as only one input has calls");
    } else if (timedBefore) {
      changes.addAll(CallChanges.between(before, after));
    }
    changes.sort(
        Comparator.comparingDouble(Change::impact).reversed().thenComparing(Change::aspect));
    return new Diff(List.copyOf(changes), List.copyOf(omissions));
  }

  /** The changes that fail a check with this limit, the largest impact first. */
  public List<Change> exceeding(double limitPercent) {
    return changes.stream().filter(change -> change.exceeds(limitPercent)).toList();
  }

  private static void compareTraffic(
      Side before, Side after, List<Change> changes, List<String> omissions) {
    Sight first = Sight.of(before.data());
    Sight second = Sight.of(after.data());
    boolean mixed = first.isCapture() != second.isCapture();
    MessageKind kind = mixed ? MessageKind.P2P : null;
    Selection earlier = new Selection(kind, Selection.By.RANK, before.range());
    Selection later = new Selection(kind, Selection.By.RANK, after.range());
    PairChanges pairs = new PairChanges(pair -> first.sees(pair) && second.sees(pair));
    changes.addAll(pairs.between(before.data(), earlier, after.data(), later));
    if (mixed) {
      omissions.add(
          "all but point-to-point messages, as a capture has the messages of a collective's"
              + " algorithm and a recording those that it stands for");
    }
    if (pairs.foundNone() && !CallChanges.hasCalls(before) && !CallChanges.hasCalls(after)) {
      omissions.add("everything, as neither side has messages or calls to compare");
    }
    if (pairs.tooMany()) {
      omissions.add("single pairs, as there are too many; each sender's total is compared");
    }
    if (pairs.hidSome()) {
      omissions.add("pairs that a capture cannot see, and message sizes, which include theirs");
    } else {
      changes.addAll(SizeChanges.between(before.data(), earlier, after.data(), later));
    }
    if (mixed && (first.hasCollectiveData() || second.hasCollectiveData())) {
      omissions.add("patterns, as those of collectives differ on the wire");
    } else {
      changes.addAll(PatternChanges.between(before, after));
    }
  }
}
