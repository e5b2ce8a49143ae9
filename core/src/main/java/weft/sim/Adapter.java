package weft.sim;

import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import org.jspecify.annotations.Nullable;
import weft.fabric.Terminal;

/**
 * A host's port. It gives each lane one packet at a time, from its send queues in turn. As an
 * event, it is the moment when the host has drained a packet that it received.
 */
final class Adapter extends Event {
  private final Terminal terminal;
  private final int channel;
  private final Network network;

  /** By lane, the last in a ring of the queues that have a packet ready. */
  private final @Nullable SendQueue[] lastReady;

  /** A bit for each lane that holds a packet. */
  private int busyLanes;

  private double drainPsPerByte;
  private long drainedPs;
  private final IntArrayFIFOQueue undrained = new IntArrayFIFOQueue(1);

  Adapter(Terminal terminal, Network network) {
    this.terminal = terminal;
    this.network = network;
    channel = terminal.channel();
    lastReady = new SendQueue[network.settings.lanes()];
  }

  String host() {
    return terminal.host();
  }

  void drainAt(double bytesPerSecond) {
    drainPsPerByte = Time.psPerByte(bytesPerSecond);
  }

  /** The queue has a packet that may leave now. */
  void offer(SendQueue queue, int lane, long nowPs) {
    SendQueue last = lastReady[lane];
    queue.next = last == null ? queue : last.next;
    if (last != null) {
      last.next = queue;
    }
    lastReady[lane] = queue;
    if ((busyLanes & 1 << lane) == 0) {
      sent(lane, nowPs);
    }
  }

  /** The lane's packet has left, so that it can take the next. */
  @SuppressWarnings("ReferenceEquality") // Queues are list nodes.
  void sent(int lane, long nowPs) {
    SendQueue last = lastReady[lane];
    if (last == null) {
      busyLanes &= ~(1 << lane);
      return;
    }
    SendQueue first = last.next;
    last.next = first.next;
    lastReady[lane] = first == last ? null : last;
    busyLanes |= 1 << lane;
    network.ports.add(channel, lane, first.take(nowPs), nowPs, nowPs);
  }

  void receive(int packet, long nowPs) {
    if (drainPsPerByte == 0) {
      network.deliver(packet, nowPs);
      return;
    }
    undrained.enqueue(packet);
    if (undrained.size() == 1) {
      drainNext(nowPs);
    }
  }

  @Override
  void fire(long nowPs) {
    int packet = undrained.dequeueInt();
    if (!undrained.isEmpty()) {
      drainNext(nowPs);
    }
    network.deliver(packet, nowPs);
  }

  private void drainNext(long nowPs) {
    int bytes = network.packets.wireBytes(undrained.firstInt()) - network.settings.headerBytes();
    drainedPs = Math.max(nowPs, drainedPs) + Time.toMove(bytes, drainPsPerByte);
    network.agenda.add(this, drainedPs);
  }
}
