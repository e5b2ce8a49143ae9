package weft.traffic;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import weft.run.Dataset;

/**
 * The members of a communicator, or of one side of it, as columns of a matrix. Neighbours that
 * share a column form one stretch, so that a coarse matrix costs its columns and not the members.
 */
final class PeerGroup {
  /** The column of a position that no member is known for. */
  static final int UNKNOWN = -1;

  private static final String MEMBERS =
      """
      SELECT id, coalesce(side, 0) AS side, position, endpoint FROM communicators
      WHERE id IN (SELECT comm FROM collectives) ORDER BY id, side, position
      """;

  private final IntArrayList columns = new IntArrayList();

  /** For each stretch, the position after its last member. */
  private final IntArrayList ends = new IntArrayList();

  private PeerGroup() {}

  /**
   * The groups that collectives ran on, by {@link #key}. Duplicates of a communicator share one
   * object, and so one expansion.
   */
  static Long2ObjectMap<PeerGroup> load(Dataset data, Axis axis) {
    Long2ObjectMap<PeerGroup> groups = new Long2ObjectOpenHashMap<>();
    data.query(members -> read(members, axis, groups), MEMBERS);
    return groups;
  }

  static long key(int comm, int side) {
    return 2L * comm + side;
  }

  int columnAt(int position) {
    int stretch = stretchAt(position);
    return position >= 0 && stretch < columns.size() ? columns.getInt(stretch) : UNKNOWN;
  }

  /** Adds the same traffic for each member from {@code first} on. */
  void spread(int first, long messages, long bytes, MatrixRow row) {
    int position = first;
    for (int stretch = stretchAt(first); stretch < columns.size(); stretch++) {
      int members = ends.getInt(stretch) - position;
      row.add(columns.getInt(stretch), members * messages, members * bytes);
      position += members;
    }
  }

  private static void read(ResultSet members, Axis axis, Long2ObjectMap<PeerGroup> groups)
      throws SQLException {
    Map<List<IntList>, PeerGroup> distinct = new HashMap<>();
    boolean more = members.next();
    while (more) {
      long key = key(members.getInt(1), members.getInt(2));
      PeerGroup group = new PeerGroup();
      while (more && key(members.getInt(1), members.getInt(2)) == key) {
        group.extend(UNKNOWN, members.getInt(3));
        group.extend(axis.rowOf(members.getInt(4)), members.getInt(3) + 1);
        more = members.next();
      }
      groups.put(key, distinct.computeIfAbsent(List.of(group.columns, group.ends), same -> group));
    }
  }

  /** Puts the positions that are still open, up to {@code end}, in a column. */
  private void extend(int column, int end) {
    if (end <= (ends.isEmpty() ? 0 : ends.topInt())) {
      return;
    }
    if (!columns.isEmpty() && columns.topInt() == column) {
      ends.set(ends.size() - 1, end);
    } else {
      columns.add(column);
      ends.add(end);
    }
  }

  private int stretchAt(int position) {
    int found = Arrays.binarySearch(ends.elements(), 0, ends.size(), position);
    return found >= 0 ? found + 1 : -found - 1;
  }
}
