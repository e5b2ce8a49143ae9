package weft.trial;

import java.util.List;
import weft.fabric.Terminal;

/** MPI's calls, with eager and rendezvous messages, and a queue of those that came unexpected. */
final class Mpi {
  private static final long EAGER_BYTES = 16_384;
  private static final long HEADER_NS = 1_500;
  private static final long SEARCH_NS_PER_ENTRY = 40;
  private static final long COPY_BYTES_PER_NS = 8;
  private static final int COLLECTIVE_TAG = -1;

  private Mpi() {}

  static void send(Actor self, Actor to, int tag, long bytes, String site) {
    Request send = new Request(self, to, tag, bytes, new Call("MPI_Send", site, bytes, null));
    self.call(send.post, next -> postSend(send, () -> await(send, next)));
  }

  static void receive(Actor self, Actor from, int tag, long bytes, String site) {
    Request receive = new Request(self, from, tag, bytes, new Call("MPI_Recv", site, bytes, null));
    self.call(receive.post, next -> postReceive(receive, () -> await(receive, next)));
  }

  static void sendReceive(Actor self, Actor to, Actor from, int tag, long bytes, String site) {
    Call call = new Call("MPI_Sendrecv", site, 2 * bytes, null);
    self.call(call, next -> swap(self, to, from, tag, bytes, call, next));
  }

  static Request startSend(Actor self, Actor to, int tag, long bytes, String site) {
    Request send = new Request(self, to, tag, bytes, new Call("MPI_Isend", site, bytes, null));
    self.call(send.post, next -> postSend(send, next));
    return send;
  }

  static Request startReceive(Actor self, Actor from, int tag, long bytes, String site) {
    Request receive = new Request(self, from, tag, bytes, new Call("MPI_Irecv", site, bytes, null));
    self.call(receive.post, next -> postReceive(receive, next));
    return receive;
  }

  static void waitAll(Actor self, List<Request> requests, String site) {
    Call call = new Call("MPI_Waitall", site, null, null);
    for (Request request : requests) {
      request.done = call;
      request.post.done = call;
    }
    self.call(
        call,
        next -> {
          int[] open = {requests.size()};
          Runnable one =
              () -> {
                if (--open[0] == 0) {
                  next.run();
                }
              };
          requests.forEach(request -> await(request, one));
        });
  }

  /** Over the job's ranks: an all-to-all meets each in turn, and the others double the distance. */
  static void collective(Actor self, String name, long bytes, String site) {
    boolean eachInTurn = name.equals("MPI_Alltoall");
    Long given = bytes == 0 ? null : (Long) (eachInTurn ? bytes * self.world.plan.ranks : bytes);
    Call call = new Call(name, site, given, null);
    call.collective = true;
    self.call(
        call,
        next -> {
          self.computedNs.add(0);
          round(self, 1, eachInTurn, bytes, call, next);
        });
  }

  private static void round(
      Actor self, int distance, boolean eachInTurn, long bytes, Call call, Runnable next) {
    World world = self.world;
    if (distance >= world.plan.ranks) {
      next.run();
      return;
    }
    int further = eachInTurn ? distance + 1 : 2 * distance;
    Actor to = world.rank(self.rank + distance);
    Actor from = world.rank(self.rank - distance);
    Runnable rest = () -> round(self, further, eachInTurn, bytes, call, next);
    swap(self, to, from, COLLECTIVE_TAG, bytes, call, () -> self.work(0, rest));
  }

  private static void swap(
      Actor self, Actor to, Actor from, int tag, long bytes, Call call, Runnable next) {
    Request send = new Request(self, to, tag, bytes, call);
    Request receive = new Request(self, from, tag, bytes, call);
    postReceive(receive, () -> postSend(send, () -> await(send, () -> await(receive, next))));
  }

  private static void await(Request request, Runnable next) {
    if (request.complete) {
      next.run();
    } else {
      request.whenComplete = next;
    }
  }

  private static void postSend(Request send, Runnable next) {
    World world = send.owner.world;
    send.postedNs = world.nowNs();
    if (!send.post.collective) {
      world.sends.add(send);
    }
    int at = find(send.peer.unmatchedReceives, send);
    if (at < 0) {
      send.peer.unmatchedSends.add(send);
    } else {
      match(send, send.peer.unmatchedReceives.remove(at));
    }
    if (send.bytes <= EAGER_BYTES) {
      move(send);
      send.complete();
      send.owner.work(send.bytes / COPY_BYTES_PER_NS / 2, next);
    } else {
      next.run();
    }
  }

  private static void postReceive(Request receive, Runnable next) {
    Actor self = receive.owner;
    receive.postedNs = self.world.nowNs();
    int at = find(self.unmatchedSends, receive);
    if (at < 0) {
      self.unmatchedReceives.add(receive);
      next.run();
      return;
    }
    Request send = self.unmatchedSends.remove(at);
    match(send, receive);
    if (send.delivered) {
      receive.complete();
    }
    long copyNs = send.delivered ? send.bytes / COPY_BYTES_PER_NS : 0;
    self.work(at * SEARCH_NS_PER_ENTRY + copyNs, next);
  }

  private static int find(List<Request> queue, Request other) {
    for (int at = 0; at < queue.size(); at++) {
      Request entry = queue.get(at);
      boolean mirrored = entry.owner.id == other.peer.id && entry.peer.id == other.owner.id;
      if (mirrored && entry.tag == other.tag) {
        return at;
      }
    }
    return -1;
  }

  private static void match(Request send, Request receive) {
    send.match = receive;
    if (!send.owner.terminal.host().equals(send.peer.terminal.host())) {
      boolean unexpected = receive.postedNs > send.postedNs + HEADER_NS;
      Tallies.Adapter adapter = send.owner.world.tallies.of(send.peer.terminal);
      adapter.unexpected += unexpected ? 1 : 0;
      adapter.expected += unexpected ? 0 : 1;
    }
    if (send.bytes > EAGER_BYTES) {
      World world = send.owner.world;
      world.controls.at(world.nowNs() + HEADER_NS, () -> move(send));
    }
  }

  private static void move(Request send) {
    Tallies tallies = send.owner.world.tallies;
    Terminal from = send.owner.terminal;
    Terminal to = send.peer.terminal;
    boolean bulk = send.bytes > EAGER_BYTES && !from.host().equals(to.host());
    if (bulk) {
      tallies.open(from, to, send.bytes);
    }
    Runnable arrive =
        () -> {
          if (bulk) {
            tallies.close(from, to);
          }
          send.delivered = true;
          if (!send.complete) {
            send.complete();
          }
          if (send.match != null) {
            send.match.complete();
          }
        };
    send.owner.sender().move(to.id(), send.bytes, arrive);
  }
}
