package weft.source.capture;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.source.InputFile;
import weft.units.Human;

/**
 * Steps through the records of one file, whose layout a {@link Container} knows. After a record
 * that makes no sense it searches for the next two in a row that do.
 */
final class FrameReader implements AutoCloseable {
  private static final int BUFFER_BYTES = 1 << 17;

  private final InputFile file;
  private final Container container;
  private final Damage damage;
  private final InputStream in;
  private final Frame frame = new Frame();

  // The unread bytes are those from `at` up to `limit`; `passed` bytes came before the buffer.
  private byte[] buffer = new byte[BUFFER_BYTES];
  private int at;
  private int limit;
  private long passed;
  private boolean drained;
  private @Nullable IOException failure;

  private long frames;
  private long damagedBytes;
  private long firstDamage;

  FrameReader(InputFile file, Damage damage) {
    this.file = file;
    this.damage = damage;
    container =
        Container.of(file.head())
            .orElseThrow(
                () -> new WeftException(file.name() + " is not a pcap, pcapng or ERF file"));
    try {
      in = file.openUnbuffered();
    } catch (IOException e) {
      throw WeftException.cannot("read", file.path(), e);
    }
  }

  /** Holds the frame that {@link #next} found, until it is called again. */
  Frame frame() {
    return frame;
  }

  /** False at the end, after which it must not be called again. */
  boolean next() {
    while (has(container.headerBytes())) {
      int length = container.recordLength(buffer, at);
      boolean runsPastEnd = length != Container.NO_RECORD && !has(length);
      if (length == Container.NO_RECORD || runsPastEnd || !container.isIntact(buffer, at, length)) {
        if (!skipDamage(runsPastEnd)) {
          break;
        }
      } else {
        int record = at;
        at += length;
        frame.bytes = buffer;
        if (container.read(record, length, frame)) {
          frames++;
          return true;
        }
      }
    }
    report();
    return false;
  }

  @Override
  public void close() {
    try {
      in.close();
    } catch (IOException e) {
      throw WeftException.cannot("close", file.path(), e);
    }
  }

  /**
   * Moves on to the next sound record and returns true. If there is none, a record that runs past
   * the end is left unread, as the place where the file was cut; anything else is skipped.
   */
  private boolean skipDamage(boolean runsPastEnd) {
    long from = passed + at;
    boolean found = false;
    while (!found && has(container.headerBytes() + 1)) {
      at++;
      found = startsSoundRecords();
    }
    if (!found && runsPastEnd) {
      // The whole rest was in the buffer, and the buffer does not move once the file is drained.
      at = (int) (from - passed);
      return false;
    }
    if (!found) {
      at = limit;
    }
    firstDamage = damagedBytes == 0 ? from : firstDamage;
    damagedBytes += passed + at - from;
    return found;
  }

  private boolean startsSoundRecords() {
    int length = container.recordLength(buffer, at);
    if (length == Container.NO_RECORD) {
      return false;
    }
    if (!has(length + container.headerBytes())) {
      return limit - at == length && container.fitsAfterDamage(buffer, at, length);
    }
    return container.fitsAfterDamage(buffer, at, length)
        && container.recordLength(buffer, at + length) != Container.NO_RECORD;
  }

  private boolean has(int bytes) {
    return limit - at >= bytes || fill(bytes);
  }

  private boolean fill(int bytes) {
    if (drained) {
      return false;
    }
    if (bytes > buffer.length / 2) {
      buffer = Arrays.copyOf(buffer, 2 * bytes);
    }
    System.arraycopy(buffer, at, buffer, 0, limit - at);
    passed += at;
    limit -= at;
    at = 0;
    try {
      while (limit < bytes && !drained) {
        int read = in.read(buffer, limit, buffer.length - limit);
        drained = read < 0;
        limit += Math.max(read, 0);
      }
    } catch (IOException e) {
      failure = e;
      drained = true;
    }
    return limit >= bytes;
  }

  private void report() {
    long unreadable = container.unreadableRecords();
    if (damagedBytes > 0) {
      damage.add(
          "%s is damaged: skipped %s, first at offset %d"
              .formatted(file.name(), Human.count(damagedBytes, "byte"), firstDamage));
    }
    if (unreadable > 0) {
      damage.add(
          "%s is damaged: skipped %s".formatted(file.name(), Human.count(unreadable, "record")));
    }
    if (limit > at || failure != null) {
      String cause =
          failure == null || failure.getMessage() == null ? "" : " (" + failure.getMessage() + ")";
      damage.add(
          "%s is cut off after %s%s; skipped %s"
              .formatted(
                  file.name(),
                  Human.count(frames, "frame"),
                  cause,
                  limit > at
                      ? Human.count(limit - at, "byte") + " of an incomplete record"
                      : "all that followed"));
    }
  }
}
