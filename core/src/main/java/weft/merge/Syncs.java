package weft.merge;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import java.nio.file.Path;
import java.util.function.Consumer;
import weft.source.Exchanges;

/** Brings together the ranks' parts in each blocking collective. */
final class Syncs implements AutoCloseable {
  private static final int COMM = 0;
  private static final int ORDINAL = 1;
  private static final int ENDPOINT = 2;
  private static final int ENTER_NS = 3;
  private static final int EXIT_NS = 4;
  private static final int KEY_FIELDS = 2;
  private static final int WIDTH = 5;

  private final Sorter sorter;
  private final long[] part = new long[WIDTH];

  Syncs(Path scratch, int chunkRecords) {
    sorter = new Sorter(scratch, WIDTH, KEY_FIELDS, chunkRecords);
  }

  void add(Exchanges.Sync sync) {
    part[COMM] = sync.comm();
    part[ORDINAL] = sync.ordinal();
    part[ENDPOINT] = sync.endpoint();
    part[ENTER_NS] = sync.awaited() ? sync.enterNs() : Meeting.NO_ENTRY;
    part[EXIT_NS] = sync.waits() ? sync.exitNs() : Meeting.NO_EXIT;
    sorter.add(part);
  }

  /** Visits the collectives that span hosts. */
  void forEachMeeting(Int2IntMap hosts, int hostCount, Consumer<Meeting> visitor) {
    Meeting meeting = new Meeting(hostCount);
    Sorter.Cursor parts = sorter.sorted();
    while (parts.hasRecord()) {
      long comm = parts.record()[COMM];
      long ordinal = parts.record()[ORDINAL];
      do {
        long[] next = parts.record();
        int host = hosts.get((int) next[ENDPOINT]);
        if (host != Evidence.NO_HOST) {
          meeting.add(host, next[ENTER_NS], next[EXIT_NS]);
        }
        parts.advance();
      } while (parts.hasRecord()
          && parts.record()[COMM] == comm
          && parts.record()[ORDINAL] == ordinal);
      if (meeting.size() > 1) {
        visitor.accept(meeting);
      }
      meeting.clear();
    }
  }

  @Override
  public void close() {
    sorter.close();
  }
}
