package weft.source.otf2;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;

/** Writes one synthetic file of a trace, in chunks of the least size. */
final class TestFile {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteOrder order;

  TestFile(ByteOrder order) {
    this.order = order;
    header();
  }

  static byte mark(ByteOrder order) {
    return (byte) (order.equals(ByteOrder.BIG_ENDIAN) ? 0x23 : 0x42);
  }

  /** A Byte is written as it is, as is an array; a String with its zero; other numbers packed. */
  TestFile record(int type, Object... fields) {
    byte[] body = encode(fields);
    return body.length < 255
        ? raw((byte) type, (byte) body.length, body)
        : raw((byte) type, (byte) 0xff, full(body.length), body);
  }

  TestFile raw(Object... fields) {
    byte[] bytes = encode(fields);
    int left = Records.MIN_CHUNK_BYTES - out.size() % Records.MIN_CHUNK_BYTES;
    if (bytes.length >= left) {
      out.writeBytes(new byte[left]);
      header();
    }
    out.writeBytes(bytes);
    return this;
  }

  TestFile at(long tick) {
    return raw((byte) 5, full(tick));
  }

  TestFile enter(long tick, int region) {
    return at(tick).raw((byte) 12, region);
  }

  TestFile leave(long tick, int region) {
    return at(tick).raw((byte) 13, region);
  }

  /** A call with one event in it. */
  TestFile call(long from, long to, int region, int type, Object... fields) {
    enter(from, region);
    if (Set.of(16, 17, 21).contains(type)) {
      raw((byte) type, fields[0]);
    } else {
      record(type, fields);
    }
    return leave(to, region);
  }

  byte[] full(long value) {
    return ByteBuffer.allocate(Long.BYTES).order(order).putLong(value).array();
  }

  void write(Path file) throws IOException {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    out.writeTo(all);
    all.writeBytes(new byte[] {2, 1});
    Files.write(file, all.toByteArray());
  }

  private void header() {
    out.writeBytes(Arrays.copyOf(new byte[] {3, mark(order)}, 18));
  }

  private byte[] encode(Object... fields) {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    for (Object field : fields) {
      if (field instanceof Byte octet) {
        body.write(octet);
      } else if (field instanceof byte[] bytes) {
        body.writeBytes(bytes);
      } else if (field instanceof String text) {
        body.writeBytes((text + "\0").getBytes(StandardCharsets.UTF_8));
      } else if (((Number) field).longValue() == -1) {
        body.write(0xff);
      } else {
        long value = ((Number) field).longValue();
        int size = Long.BYTES - Long.numberOfLeadingZeros(value) / Byte.SIZE;
        body.write(size);
        body.write(full(value), order.equals(ByteOrder.BIG_ENDIAN) ? Long.BYTES - size : 0, size);
      }
    }
    return body.toByteArray();
  }
}
