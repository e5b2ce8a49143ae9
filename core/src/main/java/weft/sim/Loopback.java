package weft.sim;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.LongConsumer;

/** Copies one task's messages within its host, one after another. Its event is the end of one. */
final class Loopback extends Event {
  private record Copy(long endPs, LongConsumer whenDelivered) {}

  private final Agenda agenda;
  private final double psPerByte;
  private final Queue<Copy> copies = new ArrayDeque<>(0);
  private long freePs;

  Loopback(Network network) {
    agenda = network.agenda;
    psPerByte = Time.psPerByte(network.settings.localBytesPerSecond());
  }

  void copy(long bytes, long readyPs, LongConsumer whenDelivered) {
    freePs = Math.max(freePs, readyPs) + Time.toMove(Math.max(1, bytes), psPerByte);
    Time.check(freePs);
    copies.add(new Copy(freePs, whenDelivered));
    if (copies.size() == 1) {
      agenda.add(this, freePs);
    }
  }

  @Override
  void fire(long nowPs) {
    Copy done = copies.remove();
    if (!copies.isEmpty()) {
      agenda.add(this, copies.element().endPs);
    }
    done.whenDelivered.accept(nowPs);
  }
}
