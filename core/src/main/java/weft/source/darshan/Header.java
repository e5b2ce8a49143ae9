package weft.source.darshan;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weft.source.InputFile;

/**
 * Where the regions of a log are.
 *
 * @param format the version times 100, such as 341
 * @param slots those that hold records, or have lost them
 */
record Header(int format, Region job, Region names, List<Slot> slots) {
  /** The newest format, and the first with 64 slots and times in nanoseconds. */
  static final int WIDE_FORMAT = 341;

  private static final long MAGIC = 6567223;
  private static final int MAGIC_AT = 8;
  private static final int COMPRESSION_AT = 16;
  private static final int NARROW_BYTES = 360;
  private static final int WIDE_BYTES = 1328;
  private static final int MAP_BYTES = 16;
  private static final byte ZLIB_FIRST_BYTE = 0x78;

  /**
   * One module's part of the log.
   *
   * @param module null if Weft knows none in this slot
   * @param partial the module ran out of memory, and dropped records
   */
  record Slot(int number, @Nullable Module module, int version, boolean partial, Region region) {
    String title() {
      return module == null ? "module " + number : "the " + module.title() + " module";
    }
  }

  /** Empty if this is not a Darshan header. */
  static Optional<ByteOrder> byteOrder(byte[] head) {
    return Stream.of(ByteOrder.LITTLE_ENDIAN, ByteOrder.BIG_ENDIAN)
        .filter(order -> head.length >= MAGIC_AT + Long.BYTES)
        .filter(order -> ByteBuffer.wrap(head).order(order).getLong(MAGIC_AT) == MAGIC)
        .findFirst();
  }

  /** Darshan writes the header last, so a job that dies meanwhile leaves zeros in its place. */
  static boolean isUnwritten(InputFile file) {
    byte[] head = file.head();
    int zeros =
        IntStream.range(0, head.length).filter(i -> head[i] != 0).findFirst().orElse(head.length);
    if (file.name().endsWith(".darshan_partial") || file.name().endsWith(".darshan")) {
      return zeros >= Math.min(head.length, NARROW_BYTES);
    }
    return (zeros == NARROW_BYTES || zeros == WIDE_BYTES)
        && zeros < head.length
        && head[zeros] == ZLIB_FIRST_BYTE;
  }

  static Header of(InputFile file) throws UnreadableLog {
    if (isUnwritten(file)) {
      throw new UnreadableLog(
          "is an unfinished Darshan log: the job ended before Darshan wrote the header; run it"
              + " again with time left for MPI_Finalize");
    }
    byte[] head = file.head();
    ByteOrder order =
        byteOrder(head)
            .orElseThrow(() -> new UnreadableLog("is not a Darshan log: it has no magic number"));
    int format = format(head);
    if (head.length < (format >= WIDE_FORMAT ? WIDE_BYTES : NARROW_BYTES)) {
      throw new UnreadableLog("is a Darshan log that is cut off in its header; copy it again");
    }
    Region.Compression compression =
        switch (head[COMPRESSION_AT]) {
          case 0 -> Region.Compression.ZLIB;
          case 1 -> Region.Compression.BZIP2;
          case 2 -> Region.Compression.NONE;
          default ->
              throw new UnreadableLog(
                  "is a Darshan log whose header names no known compression; copy it again");
        };
    return parse(
        format, ByteBuffer.wrap(head).order(order), new Region(file, order, compression, 0, 0));
  }

  Optional<Slot> slot(Module module) {
    return slots.stream().filter(slot -> slot.module() == module).findFirst();
  }

  private static int format(byte[] head) throws UnreadableLog {
    String version = new String(head, 0, 4, StandardCharsets.US_ASCII);
    if (!version.matches("\\d\\.\\d\\d")) {
      throw new UnreadableLog("is a Darshan log whose header has no version; copy it again");
    }
    if (version.charAt(0) != '3') {
      throw new UnreadableLog(
          "is a Darshan log of format %s, and Weft reads 3.x; use that release's darshan-parser"
              .formatted(version));
    }
    return Integer.parseInt(version.replace(".", ""));
  }

  private static Header parse(int format, ByteBuffer head, Region log) {
    boolean wide = format >= WIDE_FORMAT;
    long partial = wide ? head.getLong(24) : Integer.toUnsignedLong(head.getInt(20));
    int namesAt = wide ? 32 : 24;
    int count = wide ? 64 : 16;
    int mapsAt = namesAt + MAP_BYTES;
    int versionsAt = mapsAt + count * MAP_BYTES;
    List<Module> modules = Module.inFormat(format);
    List<Slot> slots = new ArrayList<>();
    for (int number = 0; number < count; number++) {
      Region region = mapped(log, head, mapsAt + number * MAP_BYTES);
      boolean lost = (partial >>> number & 1) != 0;
      if (region.length() != 0 || lost) {
        Module module = number >= 1 && number <= modules.size() ? modules.get(number - 1) : null;
        int version = head.getInt(versionsAt + number * Integer.BYTES);
        slots.add(new Slot(number, module, version, lost, region));
      }
    }
    // The job has no map. It ends where the next region starts, or with the file.
    Region names = mapped(log, head, namesAt);
    long jobAt = wide ? WIDE_BYTES : NARROW_BYTES;
    long jobEnd =
        Stream.concat(Stream.of(names), slots.stream().map(Slot::region))
            .mapToLong(Region::offset)
            .filter(offset -> offset > jobAt)
            .min()
            .orElse(Long.MAX_VALUE);
    return new Header(format, log.part(jobAt, jobEnd - jobAt), names, List.copyOf(slots));
  }

  private static Region mapped(Region log, ByteBuffer head, int at) {
    return log.part(head.getLong(at), head.getLong(at + Long.BYTES));
  }
}
