package weft.source.darshan;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.DeflaterOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;

/** Writes synthetic Darshan logs. Each record is a compressed stream, as each rank's is. */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer is allocated here, and used whole.
public final class TestLog {
  public static final long START_S = 1_700_000_000;
  static final int ZLIB = 0;
  static final int BZIP2 = 1;
  static final int NONE = 2;

  private final int format;
  private final ByteOrder order;
  private final int compression;
  private final ByteArrayOutputStream names = new ByteArrayOutputStream();
  private final Map<Integer, List<byte[]>> records = new TreeMap<>();
  private final Map<Integer, Integer> versions = new TreeMap<>();
  long ranks = 4;
  long endS = START_S + 9;
  long partialMask;

  /** Four ranks that ran for ten seconds, in the newest format. */
  public TestLog() {
    this(341, ByteOrder.LITTLE_ENDIAN, ZLIB);
  }

  TestLog(int format, ByteOrder order, int compression) {
    this.format = format;
    this.order = order;
    this.compression = compression;
  }

  public TestLog name(long id, String path) {
    byte[] text = path.getBytes(UTF_8);
    ByteBuffer entry = buffer(8 + text.length + (format == 300 ? 4 : 1)).putLong(id);
    names.writeBytes((format == 300 ? entry.putInt(text.length) : entry).put(text).array());
    return this;
  }

  /** One open that takes 0.25 s, then writes between seconds 1 and 5. */
  public TestLog posix(int version, long id, long rank, long writes, long bytes, double seconds) {
    int counters = new int[] {68, 64, 64, 69}[version - 1];
    int doubles = version < 3 ? 15 : 17;
    ByteBuffer record = record(id, rank, counters + doubles);
    int bytesAt = new int[] {14, 10, 10, 15}[version - 1];
    put(record, 0, 1);
    put(record, version == 4 ? 4 : 2, writes);
    put(record, bytesAt, bytes);
    put(record, bytesAt + 25, writes); // All are of 100 B to 1 KiB.
    putTimes(record, counters, doubles, seconds);
    return add(1, version, record);
  }

  public TestLog mpiio(int version, long id, long rank, long writes, long bytes, double seconds) {
    int doubles = version < 3 ? 15 : 17;
    ByteBuffer record = record(id, rank, 51 + doubles);
    put(record, 1, 1);
    put(record, 3, 1); // One is independent, the others collective.
    put(record, 5, writes - 1);
    put(record, 15, bytes);
    putTimes(record, 51, doubles, seconds);
    return add(2, version, record);
  }

  TestLog stdio(int version, long id, long rank, long reads, long bytes, double seconds) {
    int counters = 12 + version;
    ByteBuffer record = record(id, rank, counters + 15);
    put(record, version, reads);
    put(record, 5 + version, bytes);
    put(record, counters + 2, Double.doubleToLongBits(seconds));
    return add(slot(9), version, record);
  }

  /** Writes of 100 bytes, each a start and an end. */
  public TestLog dxt(boolean mpiio, int version, long id, long rank, double... times) {
    boolean threads = version == (mpiio ? 3 : 2);
    ByteBuffer record = record(id, rank, 11 + times.length / 2 * (threads ? 5 : 4));
    record.putLong(0).put(("node" + rank).getBytes(UTF_8)).position(88);
    record.putLong(times.length / 2).putLong(0);
    for (int i = 0; i < times.length; i += 2) {
      record.putLong(0).putLong(100).putDouble(times[i]).putDouble(times[i + 1]);
      record.position(record.position() + (threads ? 8 : 0));
    }
    return add(slot(mpiio ? 11 : 10), version, record);
  }

  /** POSIX bytes written in each second. */
  public TestLog heatmap(long rank, long... written) {
    ByteBuffer record =
        record(Long.parseUnsignedLong("16592106915301738621"), rank, 4 + 2 * written.length);
    record.putDouble(1).putLong(written.length).position(48).asLongBuffer().put(written);
    return add(slot(15), 1, record);
  }

  TestLog add(int slot, int version, ByteBuffer record) {
    records.computeIfAbsent(slot, key -> new ArrayList<>()).add(record.array());
    versions.put(slot, version);
    return this;
  }

  public Path write(Path file) throws IOException {
    return Files.write(file, bytes());
  }

  byte[] bytes() {
    boolean wide = format >= 341;
    ByteBuffer head = buffer(wide ? 1328 : 360);
    head.put(("3." + String.valueOf(format).substring(1)).getBytes(UTF_8));
    head.putLong(8, 6567223).put(16, (byte) compression);
    if (wide) {
      head.putLong(24, partialMask);
    } else {
      head.putInt(20, (int) partialMask);
    }
    int namesAt = wide ? 32 : 24;
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    body.writeBytes(pack(job(wide)));
    addRegion(head, namesAt, body, List.of(names.toByteArray()));
    records.forEach((slot, all) -> addRegion(head, namesAt + 16 + 16 * slot, body, all));
    versions.forEach((slot, v) -> head.putInt(namesAt + 16 + (wide ? 1024 : 256) + 4 * slot, v));
    return buffer(head.capacity() + body.size()).put(head.array()).put(body.toByteArray()).array();
  }

  private void addRegion(ByteBuffer head, int at, ByteArrayOutputStream body, List<byte[]> parts) {
    int start = body.size();
    parts.forEach(part -> body.writeBytes(pack(part)));
    head.putLong(at, head.capacity() + start).putLong(at + 8, body.size() - start);
  }

  private byte[] job(boolean wide) {
    byte[] text = "/opt/bin/app -o /out\nlustre\t/scratch".getBytes(UTF_8);
    ByteBuffer job = buffer((wide ? 56 : 40) + 1024 + text.length).putLong(1000).putLong(START_S);
    job.position(wide ? 24 : 16).putLong(endS).position(wide ? 40 : 24).putLong(ranks).putLong(77);
    return job.position(job.position() + 1024).put(text).array();
  }

  private byte[] pack(byte[] plain) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out =
        switch (compression) {
          case ZLIB -> new DeflaterOutputStream(packed);
          case BZIP2 -> new BZip2CompressorOutputStream(packed, 1);
          default -> packed;
        }) {
      out.write(plain);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return packed.toByteArray();
  }

  private static void putTimes(ByteBuffer record, int counters, int doubles, double seconds) {
    put(record, counters + 2, Double.doubleToLongBits(1));
    put(record, counters + (doubles == 17 ? 6 : 4), Double.doubleToLongBits(5));
    put(record, counters + doubles - 8, Double.doubleToLongBits(seconds));
    put(record, counters + doubles - 7, Double.doubleToLongBits(0.25));
  }

  private static void put(ByteBuffer record, int word, long value) {
    record.putLong(16 + 8 * word, value);
  }

  private int slot(int newest) {
    return newest - (format < 341 ? 1 : 0) - (format < 320 ? 1 : 0);
  }

  private ByteBuffer record(long id, long rank, int words) {
    return buffer(16 + 8 * words).putLong(id).putLong(rank);
  }

  private ByteBuffer buffer(int bytes) {
    return ByteBuffer.allocate(bytes).order(order);
  }
}
