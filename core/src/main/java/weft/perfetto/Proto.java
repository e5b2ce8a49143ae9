package weft.perfetto;

import com.google.protobuf.CodedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/** A protobuf message in the making. It is empty again once it is put into another, or sent. */
final class Proto {
  private static final int STAGING_BYTES = 256;

  private interface Write {
    void run() throws IOException;
  }

  private final Bytes bytes = new Bytes();
  private final CodedOutputStream out = CodedOutputStream.newInstance(bytes, STAGING_BYTES);

  Proto varint(int field, long value) {
    return write(() -> out.writeInt64(field, value));
  }

  Proto fixed64(int field, long value) {
    return write(() -> out.writeFixed64(field, value));
  }

  Proto real(int field, double value) {
    return write(() -> out.writeDouble(field, value));
  }

  Proto text(int field, String value) {
    return write(() -> out.writeString(field, value));
  }

  Proto message(int field, Proto inner) {
    int size = inner.size();
    inner.bytes.reset();
    return write(() -> out.writeByteArray(field, inner.bytes.array(), 0, size));
  }

  Proto bytes(int field, byte[] value) {
    return write(() -> out.writeByteArray(field, value));
  }

  int size() {
    write(out::flush);
    return bytes.size();
  }

  void sendTo(OutputStream target) {
    write(out::flush);
    write(() -> bytes.writeTo(target));
    bytes.reset();
  }

  private Proto write(Write write) {
    try {
      write.run();
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static final class Bytes extends ByteArrayOutputStream {
    byte[] array() {
      return buf;
    }
  }
}
