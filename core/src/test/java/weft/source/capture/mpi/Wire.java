package weft.source.capture.mpi;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weft.source.Detail;
import weft.source.capture.transport.Address;
import weft.source.capture.transport.Connections;
import weft.source.capture.transport.Connections.Partner;
import weft.source.capture.transport.Flow;
import weft.source.capture.transport.Handshake;
import weft.source.capture.transport.Head;
import weft.source.capture.transport.Message;
import weft.source.capture.transport.Operation;
import weft.source.capture.transport.Service;
import weft.table.TimeRange;

/** Synthetic transport messages, a microsecond apart. Node n has the address 0.0.0.n. */
final class Wire {
  record Connection(Flow out, Flow back) {}

  private record Sent(
      Flow flow, Operation operation, long firstNs, long length, long remoteAddress, Head head)
      implements Message {
    @Override
    public long lastNs() {
      return firstNs;
    }

    @Override
    public int remoteKey() {
      return 0;
    }

    @Override
    public boolean isWhole() {
      return true;
    }
  }

  private static final int FIRST_QP = 100;

  private final MessageLayer layer = new MessageLayer(Detail.ALL);
  private final List<Flow> flows = new ArrayList<>();
  private final List<Optional<Partner>> partners = new ArrayList<>();
  private long nowNs;

  static ByteBuffer bytes(int length) {
    return ByteBuffer.allocate(length).order(LITTLE_ENDIAN);
  }

  static ByteBuffer openib(int context, int rank, int tag, int size) {
    ByteBuffer match = bytes(18 + size).put(0, (byte) 0x41).put(4, (byte) 0x41);
    return match.putShort(6, (short) context).putInt(8, rank).putInt(12, tag);
  }

  static ByteBuffer openibGet(int context, int rank, int tag, long size, long buffer) {
    ByteBuffer get = openib(context, rank, tag, 60 - 18).put(0, (byte) 0x43).put(4, (byte) 0x43);
    return get.putLong(20, size).putLong(44, buffer);
  }

  static ByteBuffer ucx(int context, int rank, int tag, int size) {
    return ucx(1, tagWord(context, rank, tag), size);
  }

  static ByteBuffer ucx(int prefix, long word, int size) {
    return bytes(prefix + 8 + size).put(prefix - 1, (byte) 2).putLong(prefix, word);
  }

  static long tagWord(int context, int rank, int tag) {
    return (long) tag << 40 | (long) rank << 20 | context;
  }

  Connection connect(int from, int to) {
    return pair(flow(from, to, Service.RC, null), flow(to, from, Service.RC, null));
  }

  /** With openib's private data, the request's cut off as by a snap length of 256. */
  Connection connect(int from, int to, int jobId, int serverRank, int clientIndex) {
    ByteBuffer reply = bytes(134).putInt(2, clientIndex).putInt(7, jobId).putInt(11, serverRank);
    return pair(
        flow(from, to, Service.RC, new Handshake(50_000, true, bytes(30), reply)),
        flow(to, from, Service.RC, new Handshake(50_000, false, bytes(30), reply)));
  }

  Flow flow(int from, int to, Service service, @Nullable Handshake handshake) {
    int id = flows.size();
    int sourceQp = service == Service.UD ? FIRST_QP + id : Flow.NO_QP;
    flows.add(
        new Flow(
            id, Address.ipv4(from), Address.ipv4(to), sourceQp, FIRST_QP + id, service, handshake));
    partners.add(Optional.empty());
    return flows.get(id);
  }

  void send(Flow flow, ByteBuffer payload) {
    transfer(flow, Operation.SEND, payload.limit(), 0, payload);
  }

  void transfer(Flow flow, Operation operation, long length, long address, ByteBuffer payload) {
    Head head = new Head();
    head.show(
        payload.array(), payload.arrayOffset(), Math.min(payload.limit(), Message.HEAD_BYTES));
    nowNs += 1000;
    layer.message(new Sent(flow, operation, nowNs, length, address, head));
  }

  void read(Connection connection, long address, int length) {
    transfer(connection.out(), Operation.READ_REQUEST, length, address, bytes(0));
    transfer(connection.back(), Operation.READ_DATA, length, 0, bytes(length));
  }

  void pause(int seconds) {
    nowNs += seconds * 1_000_000_000L;
  }

  Tables finish() {
    Tables tables = new Tables();
    layer.finish(new Connections(flows, partners, new TimeRange(0, nowNs)), tables);
    return tables;
  }

  private Connection pair(Flow out, Flow back) {
    partners.set(out.id(), Optional.of(new Partner(back, 1)));
    partners.set(back.id(), Optional.of(new Partner(out, 1)));
    return new Connection(out, back);
  }
}
