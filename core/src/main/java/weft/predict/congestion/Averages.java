package weft.predict.congestion;

import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;

/** A running mean for each key, in which a value counts half after about 35 later ones. */
final class Averages {
  private static final float KEPT = 0.98f;

  private final Long2IntOpenHashMap slots = new Long2IntOpenHashMap();
  private final FloatArrayList sums = new FloatArrayList();
  private final FloatArrayList weights = new FloatArrayList();

  void add(long key, double value) {
    int slot = slots.computeIfAbsent(key, unseen -> sums.size());
    if (slot == sums.size()) {
      sums.add(0);
      weights.add(0);
    }
    sums.set(slot, (float) (KEPT * sums.getFloat(slot) + value));
    weights.set(slot, KEPT * weights.getFloat(slot) + 1);
  }

  /** NaN for a key that has no value yet. */
  float mean(long key) {
    int slot = slots.getOrDefault(key, -1);
    return slot < 0 ? Float.NaN : sums.getFloat(slot) / weights.getFloat(slot);
  }

  /** With {@code prior} as one more value, so that a single job makes no record of 0 or 1. */
  float mean(long key, float prior) {
    int slot = slots.getOrDefault(key, -1);
    return slot < 0 ? prior : (sums.getFloat(slot) + prior) / (weights.getFloat(slot) + 1);
  }
}
