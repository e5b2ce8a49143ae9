package weft.replay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.sim.Simulation;
import weft.units.Human;

/**
 * One replay of a trace. Each thread computes for as long as it did, and each call returns when
 * what it waits for has happened.
 */
final class Playback {
  /** About a minute. */
  private static final long MOST_PACKETS = 150_000_000;

  /**
   * The simulation runs in steps, since neighbours never end. Each is this part of the time so far.
   */
  private static final int STEPS = 64;

  private static final long LEAST_STEP_NS = 20_000;

  private final Trace trace;
  private final Stage stage;
  private final long[] stallsNs;
  private final Clock clock;
  private final Transport transport;
  private final List<Strand> strands = new ArrayList<>();
  private final Map<Integer, Rounds> collectives = new HashMap<>();

  /** By message: it is announced or its receive is posted, and the other is yet to come. */
  private final BitSet halfMet = new BitSet();

  /** By message: its data has begun to leave. */
  private final BitSet begun = new BitSet();

  private final Map<Message, List<Message>> waitingBehind = new HashMap<>();

  // By call.
  private final int[] open;
  private final long[] startsNs;
  private final long[] completedNs;
  private final @Nullable Strand[] blocked;

  private int running;
  private int forced;

  /** {@code stallsNs} is by call, and is added once the call has all that it waits for. */
  Playback(Trace trace, Stage stage, Costs costs, long[] stallsNs) {
    this.trace = trace;
    this.stage = stage;
    this.stallsNs = stallsNs;
    clock = new Clock(stage, this::force);
    transport = new Transport(stage, costs, clock);
    open = trace.calls().stream().mapToInt(call -> call.awaited).toArray();
    startsNs = new long[open.length];
    completedNs = new long[open.length];
    blocked = new Strand[open.length];
    trace.threads().forEach(thread -> strands.add(new Strand(thread)));
    play();
  }

  /** Its time over the recorded time. */
  double stretch() {
    int ranks = trace.endsNs().size();
    long[] recordedNs = new long[ranks];
    long[] replayedNs = new long[ranks];
    for (Strand strand : strands) {
      Call last = strand.calls.get(strand.calls.size() - 1);
      recordedNs[last.rank] = Math.max(recordedNs[last.rank], last.endNs);
      replayedNs[last.rank] = Math.max(replayedNs[last.rank], strand.endNs);
    }
    long[] endsNs = new long[ranks];
    Arrays.setAll(endsNs, rank -> trace.endsNs().get(rank) + replayedNs[rank] - recordedNs[rank]);
    long endNs = Arrays.stream(endsNs).max().orElseThrow();
    return trace.recordedNs() == 0 ? 1 : (double) endNs / trace.recordedNs();
  }

  long startNs(Call call) {
    return startsNs[call.id];
  }

  /** When it would have returned but for its stall. */
  long completedNs(Call call) {
    return completedNs[call.id];
  }

  /** How many calls were let go because the ranks would else have waited for each other forever. */
  int forced() {
    return forced;
  }

  private void play() {
    running = strands.size();
    strands.forEach(strand -> clock.after(strand.calls.get(0).startNs, strand::begin));
    clock.advance();
    Simulation simulation = stage.simulation();
    while (running > 0
        && simulation.runUntil(
            simulation.nowNs() + Math.max(LEAST_STEP_NS, simulation.nowNs() / STEPS))) {
      if (simulation.deliveredPackets() > MOST_PACKETS) {
        throw new WeftException(
            "the replay would take over %s; give the job fewer or lighter neighbours"
                .formatted(Human.count(MOST_PACKETS, "packet")));
      }
    }
  }

  /** The recorded order knew no deadlock, so the call that returned first in it goes on. */
  private void force() {
    strands.stream()
        .filter(strand -> strand.at < strand.calls.size())
        .map(strand -> strand.calls.get(strand.at))
        .min(Comparator.comparingLong(call -> call.endNs))
        .ifPresent(
            call -> {
              forced++;
              open[call.id] = 1;
              complete(call);
            });
  }

  private void post(Call call) {
    // A library announces its own message before it looks for its peer's.
    call.sends.forEach(this::send);
    for (Message message : call.receives) {
      if (message.protocol == Message.Protocol.RENDEZVOUS) {
        meet(message);
      }
    }
    for (Call.Part part : call.parts) {
      Collective collective = part.collective();
      Rounds rounds =
          collectives.computeIfAbsent(
              collective.id(),
              id -> new Rounds(collective, transport, trace.eagerBytes(), m -> complete(m.done())));
      if (rounds.enter(part.position())) {
        collectives.remove(collective.id());
      }
    }
  }

  private void send(Message message) {
    if (message.protocol == Message.Protocol.RENDEZVOUS) {
      halfMet.set(message.id, halfMet.get(message.id) || message.receivePost == null);
      transport.announce(message.from, message.to, () -> meet(message));
      return;
    }
    transport.send(
        message.from,
        message.to,
        message.bytes,
        () -> {
          complete(message.protocol == Message.Protocol.DIRECT ? message.sendDone : null);
          complete(message.receiveDone);
        });
  }

  private void meet(Message message) {
    if (!halfMet.get(message.id)) {
      halfMet.set(message.id);
    } else if (message.behind == null || begun.get(message.behind.id)) {
      fetch(message);
    } else {
      waitingBehind.computeIfAbsent(message.behind, first -> new ArrayList<>()).add(message);
    }
  }

  private void fetch(Message message) {
    transport.fetch(
        message.from,
        message.to,
        message.bytes,
        () -> {
          begun.set(message.id);
          Objects.requireNonNullElse(waitingBehind.remove(message), List.<Message>of())
              .forEach(this::fetch);
        },
        () -> complete(message.sendDone),
        () -> complete(message.receiveDone));
  }

  private void complete(@Nullable Call call) {
    if (call != null && --open[call.id] == 0 && blocked[call.id] != null) {
      blocked[call.id].finish();
    }
  }

  /** A thread on its way through its calls. */
  private final class Strand {
    final List<Call> calls;
    int at;
    long endNs;

    /** It makes progress on the rank's transfers. */
    boolean inside;

    Strand(List<Call> calls) {
      this.calls = calls;
    }

    void begin() {
      Call call = calls.get(at);
      startsNs[call.id] = clock.nowNs();
      setInside(call.awaited > 0 || !call.posts());
      post(call);
      if (open[call.id] > 0) {
        blocked[call.id] = this;
      } else {
        finish();
      }
    }

    void finish() {
      Call call = calls.get(at);
      completedNs[call.id] = Math.max(clock.nowNs() + call.afterNs, startsNs[call.id] + call.ownNs);
      clock.after(completedNs[call.id] + stallsNs[call.id] - clock.nowNs(), this::leave);
    }

    private void leave() {
      Call call = calls.get(at++);
      if (at == calls.size()) {
        endNs = clock.nowNs();
        running--;
        setInside(true);
      } else {
        // Folded polls were spread over the computing that follows their row.
        setInside(call.count > 1);
        clock.after(calls.get(at).startNs - call.endNs, this::begin);
      }
    }

    private void setInside(boolean now) {
      int rank = calls.get(0).rank;
      if (now && !inside) {
        transport.enter(rank);
      } else if (inside && !now) {
        transport.leave(rank);
      }
      inside = now;
    }
  }
}
