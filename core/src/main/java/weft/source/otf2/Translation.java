package weft.source.otf2;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.io.IOException;

/** A location's own definitions: how its ids and its ticks turn into those of the whole trace. */
final class Translation {
  static final int STRING = 0;
  static final int ATTRIBUTE = 1;
  static final int REGION = 3;
  static final int METRIC = 5;
  static final int COMM = 6;
  static final int WINDOW = 8;
  static final int SOURCE_LINE = 9;
  static final int CONTEXT = 10;
  static final int FILE = 12;
  static final int HANDLE = 13;

  private static final int MAPPING_TABLE = 5;
  private static final int CLOCK_OFFSET = 6;
  private static final int DENSE = 0;

  private final Int2ObjectMap<Int2IntMap> tables = new Int2ObjectOpenHashMap<>();
  private final LongList ticks = new LongArrayList();
  private final LongList offsets = new LongArrayList();
  private int interval;

  void read(Records in) throws IOException {
    for (int type = in.next(); type != Records.END; type = in.next()) {
      in.sized();
      if (type == MAPPING_TABLE) {
        tables.put(in.octet(), table(in));
      } else if (type == CLOCK_OFFSET) {
        long tick = in.fixed(Long.BYTES);
        long offset = in.number();
        in.require(ticks.isEmpty() || tick > ticks.getLong(ticks.size() - 1));
        ticks.add(tick);
        offsets.add(offset);
      }
    }
  }

  int global(int kind, int id) {
    Int2IntMap table = tables.get(kind);
    return table == null ? id : table.getOrDefault(id, id);
  }

  /**
   * Follows the line between the two nearest measured offsets; as in OTF2's tools, a lone one does
   * not count. Ticks must come in order.
   */
  long corrected(long tick) {
    if (ticks.size() < 2) {
      return tick;
    }
    while (interval + 2 < ticks.size() && tick > ticks.getLong(interval + 1)) {
      interval++;
    }
    long from = ticks.getLong(interval);
    long offset = offsets.getLong(interval);
    double slope =
        (double) (offsets.getLong(interval + 1) - offset)
            / (double) (ticks.getLong(interval + 1) - from);
    return tick + offset + (long) Math.rint(slope * (double) (tick - from));
  }

  private static Int2IntMap table(Records in) throws Damage {
    int size = in.count();
    boolean dense = in.octet() == DENSE;
    Int2IntMap table = new Int2IntOpenHashMap();
    for (int i = 0; i < size; i++) {
      table.put(dense ? i : in.id(), in.id());
    }
    return table;
  }
}
