package weft.traffic;

import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import weft.run.Dataset;
import weft.table.Fanout;

/**
 * Walks a matrix row by row, holding one row at a time. The database sums messages by cell and
 * collectives by sender; only those sums are spread over the peers.
 */
final class MatrixScan {
  /** Takes the cells that have traffic, ordered by slice, source and destination. */
  interface CellSink {
    void accept(int slice, int src, int dst, long messages, long bytes);
  }

  private static final String SUMS =
      """
      WITH axis AS (
        SELECT unnest(?::VARCHAR::INTEGER[]) AS endpoint, unnest(?::VARCHAR::INTEGER[]) AS cell),
      given AS (
        SELECT %3$s AS slice, endpoint, comm, pattern,
          CASE WHEN pattern = 'to-root' THEN root END AS root,
          sum(count)::BIGINT AS messages, sum(bytes)::BIGINT AS bytes
        FROM %2$s WHERE %4$s GROUP BY 1, 2, 3, 4, 5)
      SELECT %3$s, sender.cell, sum(count)::BIGINT, sum(bytes)::BIGINT, receiver.cell,
        NULL, NULL, NULL, NULL, NULL
      FROM %1$s
      JOIN axis sender ON sender.endpoint = src
      JOIN axis receiver ON receiver.endpoint = dst
      WHERE %4$s GROUP BY 1, 2, 5
      UNION ALL
      SELECT slice, cell, messages, bytes, NULL,
        pattern, comm, coalesce(1 - side, -1), position, coalesce(root, -1)
      FROM given
      JOIN axis USING (endpoint)
      JOIN communicators member ON member.id = comm AND member.endpoint = given.endpoint
      ORDER BY 1, 2
      """;
  private static final int SLICE = 1;
  private static final int SRC = 2;
  private static final int MESSAGES = 3;
  private static final int BYTES = 4;
  private static final int DST = 5;
  private static final int PATTERN = 6;
  private static final int COMM = 7;
  private static final int OTHER_SIDE = 8;
  private static final int POSITION = 9;
  private static final int ROOT = 10;

  private final Dataset data;
  private final Selection selection;
  private final Axis axis;
  private final MatrixRow row;
  private @Nullable Long2ObjectMap<PeerGroup> groups;

  MatrixScan(Dataset data, Selection selection, Axis axis) {
    this.data = data;
    this.selection = selection;
    this.axis = axis;
    row = new MatrixRow(axis.rows());
  }

  void whole(CellSink sink) {
    scan("0::INTEGER", selection.inRange(), sink);
  }

  /** Traffic before the first slice, or without a time, is left out. */
  void sliced(Slices slices, CellSink sink) {
    scan(slices.index(), selection.inRange() + " AND " + slices.covers(), sink);
  }

  private void scan(String slice, String condition, CellSink sink) {
    int[] endpoints = axis.endpoints();
    data.query(
        sums -> read(sums, sink),
        SUMS.formatted(selection.messages(), selection.collectives(), slice, condition),
        Arrays.toString(endpoints),
        Arrays.toString(Arrays.stream(endpoints).map(axis::rowOf).toArray()));
  }

  private void read(ResultSet sums, CellSink sink) throws SQLException {
    boolean more = sums.next();
    while (more) {
      int slice = sums.getInt(SLICE);
      int src = sums.getInt(SRC);
      while (more && sums.getInt(SLICE) == slice && sums.getInt(SRC) == src) {
        String pattern = sums.getString(PATTERN);
        if (pattern == null) {
          row.add(sums.getInt(DST), sums.getLong(MESSAGES), sums.getLong(BYTES));
        } else {
          addCollective(pattern, sums);
        }
        more = sums.next();
      }
      row.drain(slice, src, sink);
    }
  }

  private void addCollective(String pattern, ResultSet sum) throws SQLException {
    if (groups == null) {
      groups = PeerGroup.load(data, axis);
    }
    boolean inter = sum.getInt(OTHER_SIDE) >= 0;
    PeerGroup peers =
        groups.get(PeerGroup.key(sum.getInt(COMM), inter ? sum.getInt(OTHER_SIDE) : 0));
    if (peers == null) {
      return;
    }
    long messages = sum.getLong(MESSAGES);
    long bytes = sum.getLong(BYTES);
    int position = sum.getInt(POSITION);
    if (pattern.equals(Fanout.TO_ROOT.label())) {
      if (inter || sum.getInt(ROOT) != position) {
        row.add(peers.columnAt(sum.getInt(ROOT)), messages, bytes);
      }
    } else if (pattern.equals(Fanout.TO_HIGHER.label())) {
      row.addToEach(peers, position + 1, messages, bytes);
    } else {
      row.addToEach(peers, 0, messages, bytes);
      if (!inter) {
        // The group includes the sender, which sends nothing to itself.
        row.add(sum.getInt(SRC), -messages, -bytes);
      }
    }
  }
}
