package weft.source.counters;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import weft.source.HostClocks;
import weft.table.RowSink;

/** Follows {@code HOST.counters} while the sampler writes it. Times are the host's own. */
public final class CounterTail {
  private final GrowingFile file;
  private final CounterLog log;

  public CounterTail(Path path, RowSink sink) {
    file = new GrowingFile(path, Frames.MAX_FRAME_BYTES);
    log = new CounterLog(HostClocks.AGREEING, sink);
  }

  /** Adds the readings that are new to the sink. */
  public void readOn() {
    file.readOn(
        in -> {
          Frames frames = new Frames(in);
          long end = 0;
          for (ByteBuffer payload = frames.next(); payload != null; payload = frames.next()) {
            log.accept(payload);
            end = frames.offset();
          }
          return end;
        });
  }

  public boolean isReplaced() {
    return file.isReplaced();
  }
}
