package weft.source.capture;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** Builds a synthetic packet, as the InfiniBand specification lays it out. Hosts go by number. */
final class TestPacket {
  static final int SEND_FIRST = 0;
  static final int SEND_MIDDLE = 1;
  static final int SEND_LAST = 2;
  static final int SEND_ONLY = 4;
  static final int WRITE_FIRST = 6;
  static final int WRITE_MIDDLE = 7;
  static final int WRITE_LAST = 8;
  static final int READ_REQUEST = 12;
  static final int READ_FIRST = 13;
  static final int READ_MIDDLE = 14;
  static final int READ_LAST = 15;
  static final int ACKNOWLEDGE = 17;
  static final int DATAGRAM = 0x64;
  static final int CNP = 0x81;

  private final int from;
  private final int to;
  private final int qp;
  private final int opcode;
  private final int psn;
  private byte[] extensions = {};
  private byte[] payload = {};
  private int trafficClass;

  TestPacket(int from, int to, int qp, int opcode, int psn) {
    this.from = from;
    this.to = to;
    this.qp = qp;
    this.opcode = opcode;
    this.psn = psn & 0xFFFFFF;
  }

  /** From host 1 to queue pair 20 of host 2. */
  static TestPacket out(int opcode, int psn, int payloadBytes) {
    return new TestPacket(1, 2, 20, opcode, psn).payload(new byte[payloadBytes]);
  }

  /** From host 2 to queue pair 10 of host 1. */
  static TestPacket back(int opcode, int psn, int payloadBytes) {
    TestPacket packet = new TestPacket(2, 1, 10, opcode, psn).payload(new byte[payloadBytes]);
    return opcode >= READ_FIRST && opcode != READ_MIDDLE ? packet.aeth(0) : packet;
  }

  static byte[] join(byte[]... parts) {
    ByteBuffer all = ByteBuffer.allocate(Arrays.stream(parts).mapToInt(part -> part.length).sum());
    Arrays.stream(parts).forEach(all::put);
    return all.array();
  }

  static byte[] bytes(int... values) {
    byte[] bytes = new byte[values.length];
    for (int i = 0; i < values.length; i++) {
      bytes[i] = (byte) values[i];
    }
    return bytes;
  }

  /** From the MAC address 02:00:00:00:00:07. */
  static byte[] ethernet(int type, byte[] body) {
    return join(new byte[6], bytes(2, 0, 0, 0, 0, 7, type >> 8, type), body);
  }

  TestPacket payload(byte[] bytes) {
    payload = bytes;
    return this;
  }

  TestPacket extensions(byte[] bytes) {
    extensions = bytes;
    return this;
  }

  TestPacket reth(long address, int key, int length) {
    return extensions(ByteBuffer.allocate(16).putLong(address).putInt(key).putInt(length).array());
  }

  TestPacket aeth(int syndrome) {
    return extensions(bytes(syndrome, 0, 0, 0));
  }

  TestPacket deth(int sourceQp) {
    return extensions(ByteBuffer.allocate(8).putInt(0).putInt(sourceQp).array());
  }

  TestPacket trafficClass(int value) {
    trafficClass = value;
    return this;
  }

  /** RoCE v2 over IPv4 over Ethernet. */
  byte[] frame() {
    return ethernet(0x0800, ipv4());
  }

  byte[] ipv4() {
    byte[] udp = udp();
    int length = 20 + udp.length;
    return join(
        bytes(0x45, trafficClass, length >> 8, length, 0, 0, 0x40, 0, 64, 17, 0, 0),
        bytes(10, 0, 0, from, 10, 0, 0, to),
        udp);
  }

  byte[] ipv6() {
    return global(17, udp());
  }

  byte[] grh() {
    return global(0x1B, transport());
  }

  /** On virtual lane 3 and service level 5. */
  byte[] lrh(boolean withGrh) {
    byte[] body = withGrh ? grh() : transport();
    int words = (8 + body.length) / 4;
    return join(
        bytes(0x30, withGrh ? 0x53 : 0x52, 0, to, words >> 8, words, 0, from), body, new byte[2]);
  }

  private byte[] global(int next, byte[] body) {
    ByteBuffer header = ByteBuffer.allocate(40).putInt(6 << 28 | trafficClass << 20);
    header.putShort((short) body.length).put((byte) next).put((byte) 64);
    header.putLong(0xFE80L << 48).putLong(from).putLong(0xFE80L << 48).putLong(to);
    return join(header.array(), body);
  }

  private byte[] udp() {
    byte[] body = transport();
    int length = 8 + body.length;
    return join(bytes(0, 69, 4791 >> 8, 4791, length >> 8, length, 0, 0), body);
  }

  private byte[] transport() {
    int pad = -payload.length & 3;
    ByteBuffer bth =
        ByteBuffer.allocate(12).put(bytes(opcode, pad << 4, 0xFF, 0xFF)).putInt(qp).putInt(psn);
    return join(bth.array(), extensions, payload, new byte[pad + 4]);
  }
}
