package weft.sim;

import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * The messages of one task at one adapter, cut into packets in the order of their posting. As an
 * event, it is the moment when its next packet may leave.
 */
final class SendQueue extends Event {
  /** In its adapter's ring. */
  SendQueue next = this;

  private final Network network;
  private final Adapter adapter;
  private final int lane;
  private final @Nullable Pacer pacer;
  private final Queue<Message> later = new ArrayDeque<>(0);
  private @Nullable Message current;
  private long leftBytes;

  SendQueue(Network network, Adapter adapter, int lane, @Nullable Pacer pacer) {
    this.network = network;
    this.adapter = adapter;
    this.lane = lane;
    this.pacer = pacer;
  }

  void add(Message message, long nowPs) {
    later.add(message);
    if (current == null) {
      begin(nowPs);
    }
  }

  int take(long nowPs) {
    if (current == null) {
      throw new IllegalStateException("only a queue with a message is ready");
    }
    int bytes = nextBytes();
    int packet =
        network.packets.create(current, Math.max(1, bytes + network.settings.headerBytes()));
    leftBytes -= bytes;
    if (leftBytes == 0) {
      begin(nowPs);
    } else {
      prepare(nowPs, nowPs);
    }
    return packet;
  }

  @Override
  void fire(long nowPs) {
    adapter.offer(this, lane, nowPs);
  }

  private void begin(long nowPs) {
    current = later.poll();
    if (current != null) {
      leftBytes = current.bytes;
      prepare(Math.max(nowPs, current.readyPs), nowPs);
    }
  }

  private void prepare(long earliestPs, long nowPs) {
    long readyPs = pacer == null ? earliestPs : pacer.book(nextBytes(), earliestPs);
    if (readyPs > nowPs) {
      network.agenda.add(this, readyPs);
    } else {
      fire(nowPs);
    }
  }

  private int nextBytes() {
    return (int) Math.min(network.settings.packetBytes(), leftBytes);
  }
}
