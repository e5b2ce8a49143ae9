package weft.source.recording;

import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives a process's calls their bytes and communicators, and follows each non-blocking operation
 * from the call that posted it to the one that completed it, which may be in another thread.
 */
final class Effects {
  /** {@code order} tells apart the operations of one MPI_Startall. */
  private static final class Operation {
    private final long id;
    private final Call post;
    private final int order;
    private @Nullable Effect send;
    private @Nullable Effect receive;

    Operation(long id, Call post, int order) {
      this.id = id;
      this.post = post;
      this.order = order;
    }
  }

  private record Ending(Effect how, @Nullable Call by) {}

  private static final Effect NEVER_ENDED =
      new Effect(Records.FREED, 0, Records.NONE, Records.NONE, 0, Records.NONE);

  private final Communicators.Local comms;
  private final Outlet outlet;
  private final Long2ObjectLinkedOpenHashMap<Operation> posted =
      new Long2ObjectLinkedOpenHashMap<>();

  /** Threads are saved at different times, so an ending can come before its posting. */
  private final Long2ObjectOpenHashMap<Ending> early = new Long2ObjectOpenHashMap<>();

  Effects(Communicators.Local comms, Outlet outlet) {
    this.comms = comms;
    this.outlet = outlet;
  }

  int commId(int comm) {
    return comms.id(comm);
  }

  /** Hands the call on, now or when the last of its operations has ended. */
  void apply(Call call, List<Effect> effects) {
    Operation current = null;
    call.pending++;
    for (int i = 0; i < effects.size(); i++) {
      Effect effect = effects.get(i);
      if (effect.type() == Records.POST) {
        register(current);
        current = new Operation(effect.operation(), call, i);
        call.pending++;
      } else if (effect.type() <= Records.FREED) {
        ended(effect, call);
      } else {
        describe(call, effect, current);
      }
    }
    register(current);
    release(call);
  }

  /** Endings by a call that was not traced. */
  void detached(List<Effect> effects) {
    effects.forEach(effect -> ended(effect, null));
  }

  /** A sum over effects of calls that were not traced. */
  void counted(Effect sum, long timeNs, long count, boolean paused) {
    if (paused) {
      outlet.skipped(resolved(sum), timeNs, count);
    } else {
      outlet.traffic(resolved(sum), timeNs, count, null);
    }
  }

  void finish() {
    while (!posted.isEmpty()) {
      end(posted.removeFirst(), NEVER_ENDED, null);
    }
  }

  private void describe(Call call, Effect effect, @Nullable Operation current) {
    call.comm = comms.id(effect.comm());
    switch (effect.type()) {
      case Records.SEND, Records.RECEIVE -> {
        call.bytes = Totals.sum(call.bytes, effect.bytes());
        if (current == null) {
          outlet.messageEnd(resolved(effect), call, 0, call);
        } else {
          current.send = resolved(effect);
        }
      }
      case Records.EXPECT, Records.MATCHED -> {
        if (current != null) {
          current.receive = effect;
        }
      }
      case Records.ABOUT -> {
        call.bytes = Totals.sum(call.bytes, effect.bytes());
        call.root = effect.peer();
      }
      default -> outlet.traffic(resolved(effect), call.startNs, 1, call);
    }
  }

  /** With the run's ids. The root of a collective stays a position. */
  private Effect resolved(Effect effect) {
    int peer =
        effect.type() == Records.FANOUT ? effect.peer() : comms.peer(effect.comm(), effect.peer());
    int comm = comms.id(effect.comm());
    if (peer == effect.peer() && comm == effect.comm()) {
      return effect;
    }
    return new Effect(effect.type(), 0, comm, peer, effect.tag(), effect.bytes());
  }

  private void register(@Nullable Operation operation) {
    if (operation != null) {
      Ending ending = early.isEmpty() ? null : early.remove(operation.id);
      if (ending == null) {
        posted.put(operation.id, operation);
      } else {
        end(operation, ending.how(), ending.by());
      }
    }
  }

  private void ended(Effect how, @Nullable Call by) {
    Operation operation = posted.remove(how.operation());
    if (operation == null) {
      early.put(how.operation(), new Ending(how, by));
    } else {
      end(operation, how, by);
    }
  }

  private void end(Operation operation, Effect how, @Nullable Call by) {
    Call post = operation.post;
    Call done = how.type() == Records.FREED ? null : by;
    if (operation.send != null && how.type() != Records.CANCELLED) {
      outlet.messageEnd(operation.send, post, operation.order, done);
    }
    Effect expected = operation.receive;
    if (expected != null && how.type() == Records.RECEIVED) {
      Effect end =
          new Effect(Records.RECEIVE, 0, expected.comm(), how.peer(), how.tag(), how.bytes());
      outlet.messageEnd(resolved(end), post, operation.order, done);
      if (expected.type() == Records.EXPECT) {
        post.bytes = Totals.sum(post.bytes, how.bytes());
      }
    }
    if (done != null) {
      post.doneCall = done.seq;
    }
    release(post);
  }

  private void release(Call call) {
    if (--call.pending == 0) {
      outlet.call(call);
    }
  }
}
