package weft.source.capture;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.zip.GZIPInputStream;
import weft.source.InputFile;

/** Frames with times, and the files that hold them. */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer is allocated here.
record TestCapture(int linkType, List<Shot> shots) {
  static final long START_NS = 1_700_000_000_000_000_000L;
  static final long STEP_NS = 1_000_000;

  /** A frame as captured. {@code length} is the one it had on the wire. */
  @SuppressWarnings("ArrayRecordComponent") // Shots are never compared.
  record Shot(long timeNs, int port, byte[] bytes, int length) {}

  /** One frame a step. */
  static TestCapture of(int linkType, List<byte[]> frames) {
    List<Shot> shots = new ArrayList<>();
    for (byte[] frame : frames) {
      shots.add(new Shot(START_NS + STEP_NS * shots.size(), 0, frame, frame.length));
    }
    return new TestCapture(linkType, shots);
  }

  static TestCapture of(TestPacket... packets) {
    return of(List.of(packets));
  }

  static TestCapture of(List<TestPacket> packets) {
    return of(1, packets.stream().map(TestPacket::frame).toList());
  }

  /** A capture of Soft-RoCE among the test's resources. */
  static TestCapture fixture(String name) throws IOException {
    try (InputStream in =
        new GZIPInputStream(
            Objects.requireNonNull(
                TestCapture.class.getResourceAsStream("/captures/" + name + ".pcap.gz")))) {
      return parse(in.readAllBytes());
    }
  }

  static TestCapture load(Path file) throws IOException {
    try (InputStream in = new InputFile(file).open()) {
      return parse(in.readAllBytes());
    }
  }

  private static TestCapture parse(byte[] nanosecondPcap) {
    ByteBuffer in = ByteBuffer.wrap(nanosecondPcap).order(ByteOrder.LITTLE_ENDIAN).position(24);
    List<Shot> shots = new ArrayList<>();
    while (in.hasRemaining()) {
      long timeNs = in.getInt() * 1_000_000_000L + in.getInt();
      byte[] bytes = new byte[in.getInt()];
      int length = in.getInt();
      in.get(bytes);
      shots.add(new Shot(timeNs, 0, bytes, length));
    }
    return new TestCapture(in.getInt(20), shots);
  }

  TestCapture keep(Predicate<Shot> test) {
    return new TestCapture(linkType, shots.stream().filter(test).toList());
  }

  TestCapture slice(int from, int to) {
    return new TestCapture(linkType, shots.subList(from, to));
  }

  TestCapture later(long ns) {
    return new TestCapture(
        linkType,
        shots.stream().map(s -> new Shot(s.timeNs + ns, s.port, s.bytes, s.length)).toList());
  }

  TestCapture snap(int bytes) {
    return new TestCapture(
        linkType,
        shots.stream()
            .map(
                s ->
                    new Shot(
                        s.timeNs,
                        s.port,
                        Arrays.copyOf(s.bytes, Math.min(bytes, s.bytes.length)),
                        s.length))
            .toList());
  }

  TestCapture then(TestCapture next) {
    List<Shot> both = new ArrayList<>(shots);
    both.addAll(next.shots);
    return new TestCapture(linkType, both);
  }

  byte[] pcap() {
    return pcap(ByteOrder.LITTLE_ENDIAN, 1);
  }

  byte[] pcap(ByteOrder order, int nsPerTick) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteBuffer header = ByteBuffer.allocate(24).order(order);
    header.putInt(nsPerTick == 1 ? 0xA1B23C4D : 0xA1B2C3D4).putShort((short) 2).putShort((short) 4);
    out.writeBytes(header.putLong(0).putInt(262144).putInt(linkType).array());
    for (Shot shot : shots) {
      ByteBuffer record = ByteBuffer.allocate(16 + shot.bytes.length).order(order);
      record
          .putInt((int) (shot.timeNs / 1_000_000_000))
          .putInt((int) (shot.timeNs % 1_000_000_000 / nsPerTick));
      out.writeBytes(record.putInt(shot.bytes.length).putInt(shot.length).put(shot.bytes).array());
    }
    return out.toByteArray();
  }

  /** With two interfaces that count nanoseconds from 1,000 s, and a block of an unknown type. */
  byte[] pcapng(ByteOrder order) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.writeBytes(
        block(
            0x0A0D0D0A,
            body(order, 16)
                .putInt(0x1A2B3C4D)
                .putShort((short) 1)
                .putShort((short) 0)
                .putLong(-1)));
    for (int port = 0; port < 2; port++) {
      ByteBuffer body = body(order, 32).putShort((short) linkType).putShort((short) 0).putInt(0);
      body.putShort((short) 9).putShort((short) 1).put(TestPacket.bytes(9, 0, 0, 0));
      out.writeBytes(block(1, body.putShort((short) 14).putShort((short) 8).putLong(1000)));
    }
    out.writeBytes(block(0xBAD, body(order, 8)));
    for (Shot shot : shots) {
      long ticks = shot.timeNs - 1_000_000_000_000L;
      ByteBuffer body = body(order, 20 + shot.bytes.length).putInt(shot.port);
      body.putInt((int) (ticks >> 32))
          .putInt((int) ticks)
          .putInt(shot.bytes.length)
          .putInt(shot.length);
      out.writeBytes(block(6, body.put(shot.bytes)));
    }
    return out.toByteArray();
  }

  /**
   * Each frame in an ERF record with one extension header: InfiniBand for link type 247, else
   * Ethernet.
   */
  TestCapture inErf() {
    List<Shot> records = new ArrayList<>();
    for (Shot shot : shots) {
      int pad = linkType == 247 ? 0 : 2;
      ByteBuffer record = ByteBuffer.allocate(24 + pad + shot.bytes.length);
      long fraction = ((shot.timeNs % 1_000_000_000) << 32) / 1_000_000_000;
      record.putLong(Long.reverseBytes((shot.timeNs / 1_000_000_000) << 32 | fraction));
      record.put((byte) (0x80 | (linkType == 247 ? 21 : 2))).put((byte) (4 | shot.port));
      record.putShort((short) record.capacity()).putShort((short) 0).putShort((short) shot.length);
      record.put(new byte[8 + pad]).put(shot.bytes);
      records.add(new Shot(shot.timeNs, 0, record.array(), record.capacity()));
    }
    return new TestCapture(197, records);
  }

  byte[] erf() {
    return TestPacket.join(inErf().shots.stream().map(Shot::bytes).toArray(byte[][]::new));
  }

  private static ByteBuffer body(ByteOrder order, int bytes) {
    return ByteBuffer.allocate((bytes + 3) & -4).order(order);
  }

  private static byte[] block(int type, ByteBuffer body) {
    int length = body.capacity() + 12;
    return body(body.order(), length)
        .putInt(type)
        .putInt(length)
        .put(body.array())
        .putInt(length)
        .array();
  }
}
