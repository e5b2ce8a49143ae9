package weft.diff;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import weft.diff.Change.Aspect;
import weft.diff.Change.Unit;
import weft.run.Dataset;
import weft.traffic.Pair;
import weft.traffic.Party;
import weft.traffic.Selection;
import weft.traffic.Traffic;

/** Compares two matrices, pair by pair and in total. Use an instance once. */
final class PairChanges {
  /** Bounds the memory; an all-to-all of 4,096 ranks has 16 million pairs. */
  private static final int MAX_PAIRS = 500_000;

  /** A pair's change is noise under this share of the mean pair's traffic. */
  private static final double NOISE = 0.01;

  /** Without a {@code dst}, all that {@code src} sent. */
  private record Key(Party src, @Nullable Party dst) {
    String label() {
      return src.label() + " -> " + (dst == null ? "all" : dst.label());
    }
  }

  /** One unit's totals on the two sides. */
  private record Amounts(Unit unit, long before, long after) {
    double share(Amounts whole) {
      return (double) Math.abs(after - before) / Math.max(1, Math.max(whole.before, whole.after));
    }
  }

  private static final class Totals {
    private long messagesBefore;
    private long messagesAfter;
    private long bytesBefore;
    private long bytesAfter;

    void add(Pair pair, boolean after) {
      if (after) {
        messagesAfter += pair.messages();
        bytesAfter += pair.bytes();
      } else {
        messagesBefore += pair.messages();
        bytesBefore += pair.bytes();
      }
    }

    Amounts in(Unit unit) {
      return unit == Unit.BYTES
          ? new Amounts(unit, bytesBefore, bytesAfter)
          : new Amounts(unit, messagesBefore, messagesAfter);
    }
  }

  private final Predicate<Pair> visible;
  private final Map<Key, Totals> byPair = new LinkedHashMap<>();
  private final Map<Key, Totals> bySender = new LinkedHashMap<>();
  private final Totals all = new Totals();
  private boolean tooMany;
  private boolean hidSome;

  PairChanges(Predicate<Pair> visible) {
    this.visible = visible;
  }

  List<Change> between(Dataset before, Selection earlier, Dataset after, Selection later) {
    new Traffic(before, earlier).forEachPair(pair -> add(pair, false));
    new Traffic(after, later).forEachPair(pair -> add(pair, true));
    List<Change> changes = new ArrayList<>();
    for (Amounts sum : List.of(all.in(Unit.BYTES), all.in(Unit.MESSAGES))) {
      if (sum.before() != sum.after()) {
        changes.add(change(Aspect.VOLUME, sum.unit().label(), all, sum, true));
      }
    }
    Map<Key, Totals> compared = tooMany ? bySender : byPair;
    compared.forEach(
        (key, totals) -> {
          Amounts amounts =
              totals.in(totals.bytesBefore == totals.bytesAfter ? Unit.MESSAGES : Unit.BYTES);
          if (amounts.before() != amounts.after()) {
            boolean significant = amounts.share(all.in(amounts.unit())) * compared.size() >= NOISE;
            changes.add(change(Aspect.PAIR, key.label(), totals, amounts, significant));
          }
        });
    return changes;
  }

  /** Whether senders' totals were compared in place of pairs. */
  boolean tooMany() {
    return tooMany;
  }

  /** Whether neither side had a message to compare. */
  boolean foundNone() {
    return bySender.isEmpty();
  }

  /** Whether a side had traffic on a pair that is not visible. */
  boolean hidSome() {
    return hidSome;
  }

  private void add(Pair pair, boolean after) {
    if (!visible.test(pair)) {
      hidSome = true;
      return;
    }
    all.add(pair, after);
    bySender.computeIfAbsent(new Key(pair.src(), null), key -> new Totals()).add(pair, after);
    if (!tooMany) {
      byPair.computeIfAbsent(new Key(pair.src(), pair.dst()), key -> new Totals()).add(pair, after);
      if (byPair.size() > MAX_PAIRS) {
        tooMany = true;
        byPair.clear();
      }
    }
  }

  private Change change(
      Aspect aspect, String item, Totals totals, Amounts amounts, boolean significant) {
    return new Change(
        aspect,
        item,
        amounts.unit(),
        totals.messagesBefore == 0 ? null : (double) amounts.before(),
        totals.messagesAfter == 0 ? null : (double) amounts.after(),
        amounts.share(all.in(amounts.unit())),
        significant);
  }
}
