package weft.sim;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Carries out a task's program. As an event, it is the end of a computation. */
final class Rank extends Event {
  private final int index;
  private final Task task;
  private final Simulation simulation;
  private final Network network;
  private final Outbox outbox;
  private final Mailbox mailbox = new Mailbox();
  private final LongSet open = new LongOpenHashSet(1);
  private long requests;

  /** The wait that it is in. */
  private @Nullable Step awaited;

  /** Its own clock, which never goes back, although events within a slot of the agenda may. */
  private long clockPs;

  Rank(int index, Task task, Simulation simulation, Network network) {
    this.index = index;
    this.task = task;
    this.simulation = simulation;
    this.network = network;
    outbox = new Outbox(network, task);
  }

  boolean isWaiting() {
    return awaited != null;
  }

  String host() {
    return network.adapters[task.terminal()].host();
  }

  @Override
  void fire(long nowPs) {
    clockPs = Math.max(clockPs, nowPs);
    awaited = null;
    while (true) {
      Step step = task.program().next(Time.toNs(clockPs));
      if (step == null) {
        return;
      } else if (step instanceof Step.Compute compute) {
        network.agenda.add(this, clockPs + Time.ofNs(Math.max(0, compute.durationNs())));
        return;
      } else if (blocks(step)) {
        awaited = step;
        return;
      }
      post(step);
    }
  }

  private boolean blocks(Step step) {
    return step instanceof Step.Wait wait
        ? open.contains(wait.request())
        : step instanceof Step.WaitAll && !open.isEmpty();
  }

  private void post(Step step) {
    if (step instanceof Step.Send send) {
      Rank peer = simulation.rank(send.to());
      Mailbox.Match match = peer.mailbox.send(index, send.tag());
      move(this, peer, send.bytes(), clockPs, request(this, peer, send.tag(), send.bytes(), match));
    } else if (step instanceof Step.Receive receive) {
      long request = newRequest();
      Transfer early = mailbox.receive(receive.from(), receive.tag(), request).transfer;
      if (early != null) {
        complete(request, early, clockPs);
      }
    } else if (step instanceof Step.Write write) {
      Rank peer = simulation.rank(write.to());
      move(this, peer, write.bytes(), clockPs, request(this, peer, 0, write.bytes(), null));
    } else if (step instanceof Step.Read read) {
      Rank peer = simulation.rank(read.from());
      LongConsumer answered = request(peer, this, 0, read.bytes(), null);
      move(this, peer, 0, clockPs, askedPs -> move(peer, this, read.bytes(), askedPs, answered));
    }
  }

  private void move(Rank from, Rank to, long bytes, long nowPs, LongConsumer whenDelivered) {
    outbox.move(from.task.terminal(), to.task.terminal(), bytes, nowPs, whenDelivered);
  }

  /** Opens a request for a transfer, and gives what to do with the time of its delivery. */
  private LongConsumer request(
      Rank from, Rank to, int tag, long bytes, Mailbox.@Nullable Match match) {
    long request = newRequest();
    long id = simulation.newTransferId();
    long postedNs = Time.toNs(clockPs);
    return nowPs -> {
      Transfer transfer =
          new Transfer(id, from.index, to.index, tag, bytes, postedNs, Time.toNs(nowPs));
      long receive = match == null ? Mailbox.Match.NO_REQUEST : match.receiveRequest;
      if (match != null) {
        match.transfer = transfer;
      }
      complete(request, transfer, nowPs);
      if (receive != Mailbox.Match.NO_REQUEST) {
        to.complete(receive, transfer, nowPs);
      }
    };
  }

  private long newRequest() {
    open.add(requests);
    return requests++;
  }

  private void complete(long request, Transfer transfer, long nowPs) {
    open.remove(request);
    task.program().completed(request, transfer);
    if (awaited != null && !blocks(awaited)) {
      fire(nowPs);
    }
  }
}
