package weft.source.otf2;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import weft.source.Exchanges;
import weft.table.CollectiveRow;
import weft.table.Fanout;
import weft.table.MessageKind;
import weft.table.MessageRow;

/** Makes messages and collectives of the MPI events of one process. */
final class Traffic {
  private final int self;
  private final Trace.Known known;
  private final Outlet outlet;
  private final Doubts doubts;
  private final Requests requests;
  private final Int2ObjectMap<Optional<Communicator>> comms = new Int2ObjectOpenHashMap<>();
  private final Int2LongOpenHashMap meetings = new Int2LongOpenHashMap();
  private @Nullable Call lastPoster;
  private int posted;

  Traffic(int self, Trace.Known known, Outlet outlet, Doubts doubts) {
    this.self = self;
    this.known = known;
    this.outlet = outlet;
    this.doubts = doubts;
    requests = new Requests(outlet, doubts);
  }

  /** Takes an event that happened in {@code call}. */
  void accept(Events event, Call call) {
    switch (event.type) {
      case MPI_SEND, MPI_ISEND -> send(event, call);
      case MPI_RECV, MPI_IRECV -> receive(event, call);
      case MPI_IRECV_REQUEST -> post(event, call, Requests.Kind.RECEIVE, null);
      case NON_BLOCKING_COLLECTIVE_REQUEST -> post(event, call, Requests.Kind.OTHER, null);
      case MPI_ISEND_COMPLETE, MPI_REQUEST_CANCELLED -> {
        boolean cancelled = event.type == EventType.MPI_REQUEST_CANCELLED;
        requests.end(event.request, new Requests.Ending(call, cancelled, posting -> {}));
      }
      case MPI_COLLECTIVE_END, NON_BLOCKING_COLLECTIVE_COMPLETE -> collective(event, call);
      case RMA_COLLECTIVE_END -> window(event).ifPresent(comm -> call.comm = comm.id());
      default -> window(event).ifPresent(comm -> access(event, comm, call));
    }
  }

  void finish() {
    requests.finish();
  }

  private void send(Events event, Call call) {
    Exchanges.Channel channel = channel(event, true);
    long bytes = Math.max(event.bytes, 0);
    if (channel != null) {
      call.comm = channel.comm();
      call.addBytes(bytes);
    }
    if (event.type == EventType.MPI_ISEND) {
      post(event, call, Requests.Kind.SEND, channel);
    } else if (channel != null) {
      outlet.send(
          new Exchanges.Send(channel, call.startNs, order(call), bytes, call.seq, call.seq));
    }
  }

  private void receive(Events event, Call done) {
    Exchanges.Channel channel = channel(event, false);
    long bytes = Math.max(event.bytes, 0);
    Consumer<Requests.@Nullable Posting> effect =
        posting -> {
          if (channel != null) {
            Call post = posting == null ? done : posting.call();
            int order = posting == null ? 0 : posting.order();
            post.comm = channel.comm();
            post.addBytes(bytes);
            done.onReturn(
                () ->
                    outlet.receive(
                        new Exchanges.Receive(
                            channel, post.startNs, order, done.endNs, bytes, post.seq, done.seq)));
          }
        };
    if (event.type == EventType.MPI_RECV) {
      effect.accept(null);
    } else {
      requests.end(event.request, new Requests.Ending(done, false, effect));
    }
  }

  private void post(
      Events event, Call call, Requests.Kind kind, Exchanges.@Nullable Channel channel) {
    long bytes = Math.max(event.bytes, 0);
    requests.post(event.request, new Requests.Posting(call, order(call), kind, channel, bytes));
  }

  private int order(Call call) {
    posted = call.equals(lastPoster) ? posted + 1 : 0;
    lastPoster = call;
    return posted;
  }

  /** Null for MPI_PROC_NULL, which is negative in every MPI, and for a peer that is unknown. */
  private Exchanges.@Nullable Channel channel(Events event, boolean sends) {
    Communicator comm = comm(event.subject).orElse(null);
    int peer = comm == null ? Communicator.NOBODY : comm.endpointOf(event.peer);
    if (comm == null || peer == Communicator.NOBODY) {
      if (event.peer >= 0) {
        doubts.count(Doubts.Kind.UNKNOWN_PEER);
      }
      return null;
    }
    return new Exchanges.Channel(comm.id(), sends ? self : peer, sends ? peer : self, event.tag);
  }

  private void collective(Events event, Call call) {
    Communicator comm = comm(event.subject).orElse(null);
    if (comm == null) {
      doubts.count(Doubts.Kind.UNKNOWN_PEER);
      return;
    }
    Collective collective =
        new Collective(
            event.operation,
            comm,
            event.peer,
            Math.max(event.bytes, 0),
            Math.max(event.bytesReceived, 0));
    if (event.type == EventType.MPI_COLLECTIVE_END) {
      describe(collective, call);
    } else {
      requests.end(
          event.request,
          new Requests.Ending(
              call,
              false,
              posting -> describe(collective, posting == null ? call : posting.call())));
    }
  }

  private void describe(Collective collective, Call call) {
    Communicator comm = collective.comm();
    call.comm = comm.id();
    if (call.region.name().contains("eighbor_")) {
      call.addBytes(collective.sent());
      doubts.count(Doubts.Kind.NEIGHBOURS);
      return;
    }
    Collective.Part part = collective.part(known.byEzTrace());
    call.addBytes(part.bytes());
    call.root = collective.root() == Communicator.NOBODY ? null : collective.root();
    Fanout fanout = part.fanout();
    if (fanout != null && collective.isMessage()) {
      int root = comm.endpointOf(collective.namedRoot());
      message(root, true, part.bytesEach(), MessageKind.COLLECTIVE, call);
    } else if (fanout != null) {
      outlet.row(
          new CollectiveRow(
              self,
              call.seq,
              call.startNs,
              1,
              comm.id(),
              fanout.label(),
              call.root,
              part.bytesEach()));
      if (collective.isSpreadEvenly()) {
        doubts.count(Doubts.Kind.SPREAD_EVENLY);
      }
    }
    if (call.collective) {
      long ordinal = meetings.addTo(comm.id(), 1);
      if (collective.synchronises(part)) {
        call.onReturn(
            () ->
                outlet.sync(
                    new Exchanges.Sync(
                        comm.id(),
                        ordinal,
                        self,
                        call.startNs,
                        call.endNs,
                        collective.isAwaited(),
                        collective.waits())));
      }
    }
  }

  private void access(Events event, Communicator comm, Call call) {
    call.comm = comm.id();
    int target = comm.endpointOf(event.peer);
    if (target != Communicator.NOBODY) {
      call.addBytes(event.bytes);
      call.addBytes(event.bytesReceived);
      message(target, true, event.bytes, MessageKind.RMA, call);
      message(target, false, event.bytesReceived, MessageKind.RMA, call);
    }
  }

  private void message(int peer, boolean sends, long bytes, MessageKind kind, Call call) {
    if (bytes > 0) {
      outlet.row(
          new MessageRow(
              sends ? self : peer,
              sends ? peer : self,
              call.startNs,
              null,
              1,
              bytes,
              null,
              call.comm,
              kind.label(),
              MessageRow.LOGICAL,
              sends ? call.seq : null,
              null,
              sends ? null : call.seq,
              null));
    }
  }

  private Optional<Communicator> window(Events event) {
    return comm(known.definitions().windowComms.getOrDefault(event.subject, Definitions.UNDEFINED));
  }

  private Optional<Communicator> comm(int definition) {
    return comms.computeIfAbsent(definition, (int id) -> known.communicators().of(id, self));
  }
}
