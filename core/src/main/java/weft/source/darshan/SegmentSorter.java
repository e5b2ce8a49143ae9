package weft.source.darshan;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import weft.WeftException;

/**
 * Puts segments in order of time; a log has them by layer, file and direction. Past one batch they
 * go through a temporary file, so that memory does not grow with their number.
 */
final class SegmentSorter implements AutoCloseable {
  private static final int BATCH = 1 << 18;
  private static final int BUFFERED = 256;
  private static final Path FOLDER = Path.of(System.getProperty("java.io.tmpdir"));

  private final List<Segment> batch = new ArrayList<>();
  private final List<Spilled> spilled = new ArrayList<>();
  private @Nullable FileChannel file;

  void add(Segment segment) {
    batch.add(segment);
    if (batch.size() == BATCH) {
      try {
        spill();
      } catch (IOException e) {
        throw failure(e);
      }
    }
  }

  void drain(Consumer<Segment> action) {
    if (spilled.isEmpty()) {
      batch.sort(null);
      batch.forEach(action);
      return;
    }
    try {
      if (!batch.isEmpty()) {
        spill();
      }
      PriorityQueue<Spilled> heads = new PriorityQueue<>(Comparator.comparing(each -> each.head));
      heads.addAll(spilled);
      for (Spilled first = heads.poll(); first != null; first = heads.poll()) {
        action.accept(first.head);
        if (first.advance()) {
          heads.add(first);
        }
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(file);
  }

  private void spill() throws IOException {
    if (file == null) {
      file =
          FileChannel.open(
              Files.createTempFile(FOLDER, "weft-dxt-", ""),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    }
    batch.sort(null);
    ByteBuffer bytes = ByteBuffer.allocate((batch.size() - 1) * Segment.BYTES);
    batch.subList(1, batch.size()).forEach(segment -> segment.putInto(bytes));
    long start = file.size();
    for (bytes.flip(); bytes.hasRemaining(); ) {
      file.write(bytes, start + bytes.position());
    }
    spilled.add(new Spilled(file, batch.get(0), start, start + bytes.limit()));
    batch.clear();
  }

  private static WeftException failure(IOException cause) {
    return WeftException.cannot("sort DXT segments in", FOLDER, cause);
  }

  /** A sorted batch: its first segment, and where the others are in the file. */
  private static final class Spilled {
    private final FileChannel file;
    private final long end;
    private final ByteBuffer buffer = ByteBuffer.allocate(BUFFERED * Segment.BYTES).limit(0);
    private Segment head;
    private long position;

    Spilled(FileChannel file, Segment head, long position, long end) {
      this.file = file;
      this.head = head;
      this.position = position;
      this.end = end;
    }

    boolean advance() throws IOException {
      if (!buffer.hasRemaining()) {
        if (position == end) {
          return false;
        }
        buffer.clear().limit((int) Math.min(buffer.capacity(), end - position));
        IOUtils.readFully(file.position(position), buffer);
        position += buffer.flip().limit();
      }
      head = Segment.from(buffer);
      return true;
    }
  }
}
