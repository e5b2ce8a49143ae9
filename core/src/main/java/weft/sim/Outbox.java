package weft.sim;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Moves the bytes that one task asks for, on its lane and at its pace. */
final class Outbox {
  private final Network network;
  private final int lane;
  private final @Nullable Pacer pacer;
  private final Loopback loopback;

  /** By terminal: its own, and those that it reads from. */
  private final Int2ObjectMap<SendQueue> queues = new Int2ObjectOpenHashMap<>(1);

  Outbox(Network network, Task task) {
    this.network = network;
    lane = task.lane();
    pacer = task.bytesPerSecond() == Task.UNLIMITED ? null : new Pacer(task.bytesPerSecond());
    loopback = new Loopback(network);
  }

  /** {@code whenDelivered} is given the time, and is never called from within this call. */
  void move(int from, int to, long bytes, long nowPs, LongConsumer whenDelivered) {
    if (bytes < 0) {
      throw new IllegalArgumentException("a message of " + bytes + " bytes");
    }
    long readyPs = nowPs + Time.ofNs(network.settings.hostDelayNs());
    Adapter adapter = network.adapters[from];
    if (adapter.host().equals(network.adapters[to].host())) {
      loopback.copy(bytes, readyPs, whenDelivered);
    } else {
      queues
          .computeIfAbsent(from, first -> new SendQueue(network, adapter, lane, pacer))
          .add(
              new Message(from, to, bytes, network.settings.packetBytes(), readyPs, whenDelivered),
              nowPs);
    }
  }
}
