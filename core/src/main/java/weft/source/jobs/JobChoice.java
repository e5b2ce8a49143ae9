package weft.source.jobs;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.BitSet;
import java.util.Objects;
import weft.source.Requeue;

/**
 * Which records of a file count, and under which id. Records are known by their index in the file,
 * and ids by a 64-bit hash.
 */
final class JobChoice {
  private static final int NONE = -1;

  private final Long2IntOpenHashMap indexById = new Long2IntOpenHashMap();
  private final LongArrayList sinceNs = new LongArrayList();
  private final LongArrayList latestNs = new LongArrayList();
  private final IntArrayList clusters = new IntArrayList();
  private final BitSet endedForGood = new BitSet();
  private final BitSet chosen = new BitSet();

  /** Those whose id an earlier job has on another cluster. */
  private final BitSet qualified = new BitSet();

  /** How many earlier jobs of the cluster have a record's id, where any has. */
  private final Int2IntOpenHashMap namesakes = new Int2IntOpenHashMap();

  int size() {
    return latestNs.size();
  }

  void consider(JobRecord record) {
    int index = size();
    sinceNs.add(record.sinceNs());
    latestNs.add(record.latestNs());
    clusters.add(Objects.hashCode(record.cluster()));
    endedForGood.set(index, record.endedForGood());
    long id = hash(record.job().job());
    int earlier = indexById.getOrDefault(id, NONE);
    if (earlier != NONE && clusters.getInt(earlier) != clusters.getInt(index)) {
      qualified.set(index);
      id = hash(qualifiedId(record));
      earlier = indexById.getOrDefault(id, NONE);
    }
    if (earlier != NONE) {
      if (comesTooLate(index, earlier) || comesTooLate(earlier, index)) {
        namesakes.put(index, namesakes.get(earlier) + 1);
      } else if (latestNs.getLong(earlier) > record.latestNs()) {
        return;
      } else {
        chosen.clear(earlier);
        if (namesakes.containsKey(earlier)) {
          namesakes.put(index, namesakes.remove(earlier));
        }
      }
    }
    indexById.put(id, index);
    chosen.set(index);
  }

  boolean counts(int index) {
    return chosen.get(index);
  }

  String id(int index, JobRecord record) {
    String id = qualified.get(index) ? qualifiedId(record) : record.job().job();
    return namesakes.containsKey(index) ? id + "#" + (namesakes.get(index) + 1) : id;
  }

  /** Whether a record is of another job than the one that {@code before} tells of. */
  private boolean comesTooLate(int record, int before) {
    long lastNs = latestNs.getLong(before);
    long returnsNs = endedForGood.get(before) ? Requeue.AFTER_END_NS : Requeue.OTHERWISE_NS;
    return lastNs != JobRecord.UNKNOWN && sinceNs.getLong(record) > lastNs + returnsNs;
  }

  private static String qualifiedId(JobRecord record) {
    return record.job().job() + "@" + record.cluster();
  }

  private static long hash(String id) {
    long hash = id.length();
    for (int at = 0; at < id.length(); at++) {
      hash = HashCommon.murmurHash3(hash) + id.charAt(at);
    }
    return hash;
  }
}
