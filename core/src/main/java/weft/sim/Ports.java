package weft.sim;

import static weft.sim.Packets.NONE;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import weft.fabric.Channel;

/**
 * The sending end of each channel. Its lanes take turns by packet. A channel is on the agenda while
 * it sends, for the moment when the packet's last byte has crossed: the only event of a hop.
 */
final class Ports {
  private static final long NOT_STALLED = -1;

  private static final int SENDING = 0;
  private static final int TURN = 1;
  private static final int PS_PER_BYTE = 2;

  /** No queued packet is ready later than this, so that most need not be asked. */
  private static final int READY_PS = 3;

  private static final int STALLED_SINCE_PS = 4;
  private static final int WAIT_PS = 5;
  private static final int BYTES = 6;
  private static final int PACKETS = 7;
  private static final int FIELDS = 8;

  final Lanes lanes;

  private final Packets packets;
  private final Agenda agenda;
  private final int lanesPerPort;
  private final long[] cells;

  /** By channel, the nanoseconds that its next packet loses. Most simulations have none. */
  final Int2ObjectMap<LongSupplier> setbacks = new Int2ObjectOpenHashMap<>(0);

  Ports(List<Channel> channels, Settings settings, Packets packets, Agenda agenda) {
    this.packets = packets;
    this.agenda = agenda;
    lanesPerPort = settings.lanes();
    cells = new long[channels.size() * FIELDS];
    for (Channel channel : channels) {
      double psPerByte = Time.psPerByte(channel.bitsPerSecond() / (double) Byte.SIZE);
      cells[channel.id() * FIELDS + SENDING] = NONE;
      cells[channel.id() * FIELDS + PS_PER_BYTE] = Double.doubleToRawLongBits(psPerByte);
      cells[channel.id() * FIELDS + STALLED_SINCE_PS] = NOT_STALLED;
    }
    lanes = new Lanes(channels.size(), settings, packets, this::send);
  }

  /** Queues a packet, which may leave from {@code readyPs} on. */
  void add(int channel, int laneNumber, int packet, long readyPs, long nowPs) {
    int at = channel * FIELDS;
    packets.setReadyPs(packet, readyPs);
    cells[at + READY_PS] = Math.max(cells[at + READY_PS], readyPs);
    lanes.add(lanes.of(channel, laneNumber), packet, nowPs);
  }

  /** The number of the lane that sends, or that sent last. */
  int turn(int channel) {
    return (int) cells[channel * FIELDS + TURN];
  }

  /** Frees the wire, and gives the packet that has crossed it. */
  int finish(int channel) {
    int at = channel * FIELDS;
    int packet = (int) cells[at + SENDING];
    cells[at + SENDING] = NONE;
    cells[at + BYTES] += packets.wireBytes(packet);
    cells[at + PACKETS]++;
    return packet;
  }

  /** Starts a packet, if the wire is free and one has credit. */
  void send(int channel, long nowPs) {
    int at = channel * FIELDS;
    if (cells[at + SENDING] != NONE) {
      return;
    }
    boolean blocked = false;
    int turn = turn(channel);
    for (int left = lanesPerPort; left > 0; left--) {
      turn = turn + 1 == lanesPerPort ? 0 : turn + 1;
      int lane = lanes.of(channel, turn);
      int packet = lanes.take(lane);
      if (packet != NONE) {
        cells[at + TURN] = turn;
        start(channel, packet, nowPs);
        return;
      }
      blocked |= lanes.unfunded(lane) != NONE;
    }
    if (blocked && cells[at + STALLED_SINCE_PS] == NOT_STALLED) {
      cells[at + STALLED_SINCE_PS] = nowPs;
    }
  }

  PortCounters counters(int channel, long nowPs) {
    int at = channel * FIELDS;
    return new PortCounters(
        cells[at + BYTES],
        cells[at + PACKETS],
        Time.toNs(cells[at + WAIT_PS] + stalledPs(at, nowPs)),
        lanesOf(channel).mapToLong(lanes::queuedBytes).sum(),
        lanesOf(channel).map(lanes::mostLoanedBytes).max().orElse(0));
  }

  private IntStream lanesOf(int channel) {
    return IntStream.range(lanes.of(channel, 0), lanes.of(channel + 1, 0));
  }

  private void start(int channel, int packet, long nowPs) {
    int at = channel * FIELDS;
    cells[at + SENDING] = packet;
    cells[at + WAIT_PS] += stalledPs(at, nowPs);
    cells[at + STALLED_SINCE_PS] = NOT_STALLED;
    // The previous packet may have ended later within the agenda's slot.
    long startPs = Math.max(nowPs, agenda.timePs(channel));
    if (cells[at + READY_PS] > startPs) {
      startPs = Math.max(startPs, packets.readyPs(packet));
    }
    LongSupplier setback = setbacks.isEmpty() ? null : setbacks.get(channel);
    if (setback != null) {
      startPs += Time.ofNs(setback.getAsLong());
    }
    double psPerByte = Double.longBitsToDouble(cells[at + PS_PER_BYTE]);
    agenda.add(channel, startPs + Time.toMove(packets.wireBytes(packet), psPerByte));
  }

  private long stalledPs(int at, long nowPs) {
    long sincePs = cells[at + STALLED_SINCE_PS];
    return sincePs == NOT_STALLED ? 0 : Math.max(0, nowPs - sincePs);
  }
}
