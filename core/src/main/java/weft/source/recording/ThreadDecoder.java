package weft.source.recording;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;
import weft.table.Api;

/** Turns the records of one thread into calls and totals. */
final class ThreadDecoder {
  static final int MAX_SLOTS = 1024;
  static final int MAX_DEPTH = 64;
  static final List<Api> APIS = List.of(Api.MPI, Api.MPIIO, Api.POSIX, Api.STDIO, Api.REGION);
  static final int MODE_TRACE = 1;
  static final int MODE_TOTALS = 2;
  private static final int BIN_FOLDED = 1;
  private static final int BIN_SKIPPED = 3;
  private static final int BIN_OVERFLOW = 4;
  private static final int AWAITED = 1;
  private static final int WAITS = 2;

  private final RecordedProcess process;
  private final TickClock clock;
  private final int thread;
  private final int threadCount;
  private final LongUnaryOperator alignment;
  private final Effects effects;
  private final Outlet outlet;
  private final StreamPosition position = new StreamPosition();
  private final List<Slot> slots = new ArrayList<>();
  private final Deque<Call> open = new ArrayDeque<>();
  private final List<Effect> ofNextCall = new ArrayList<>();
  private long lastTick;
  private long lastOperation;
  private long callCount;
  private long latestNs = Long.MIN_VALUE;
  private int binKind;
  private long binStartNs;
  private long binEndNs;
  private @Nullable Slot polling;
  private @Nullable Slot untracedStop;

  ThreadDecoder(
      RecordedProcess process,
      int thread,
      LongUnaryOperator alignment,
      Effects effects,
      Outlet outlet) {
    this.process = process;
    this.clock = process.clock();
    this.thread = thread;
    this.threadCount = process.threads().size();
    this.alignment = alignment;
    this.effects = effects;
    this.outlet = outlet;
  }

  StreamPosition position() {
    return position;
  }

  long latestNs() {
    return Math.max(latestNs, binEndNs);
  }

  void decode(Records in) {
    while (in.hasMore()) {
      int type = in.integer();
      if (type >= Records.CALL) {
        Call call = begin(slot(type - Records.CALL), afterGap(in));
        end(call, afterGap(in));
      } else if (type >= Records.SEND && type <= Records.FROM_PEER) {
        ofNextCall.add(Effect.read(type, in));
      } else if (type >= Records.POST && type <= Records.FREED) {
        ofNextCall.add(operation(type, in));
      } else {
        decodeRare(type, in);
      }
    }
  }

  /**
   * Ends the calls that are still open, after applying the snapshot if it is of the stream's end.
   *
   * @return the outermost call that the thread was in, or was repeating
   */
  @Nullable Slot finish(RecordedProcess.@Nullable Snapshot snapshot) {
    if (snapshot != null && position.isAt(snapshot.block().offset())) {
      try {
        decode(snapshot.records());
      } catch (Records.Garbled e) {
        // Taken while the thread ran, it names a slot whose definition was not saved yet.
      }
    }
    Slot stoppedIn = untracedStop != null ? untracedStop : polling;
    while (!open.isEmpty()) {
      Call call = open.pop();
      call.unfinished = true;
      end(call, time(process.endTick()));
      stoppedIn = call.slot.api == Api.REGION ? stoppedIn : call.slot;
    }
    return stoppedIn;
  }

  private void decodeRare(int type, Records in) {
    switch (type) {
      case Records.SLOT -> defineSlot(in);
      case Records.OPEN -> push(begin(slot(in.integer()), afterGap(in)));
      case Records.CLOSE -> {
        Records.require(!open.isEmpty());
        end(open.pop(), afterGap(in));
      }
      case Records.STOPPED -> stopped(slot(in.integer()), time(in.number()), in.integer());
      case Records.BIN -> {
        binKind = in.integer();
        if (binKind == BIN_OVERFLOW) {
          process.overflow();
        }
        binStartNs = time(in.number());
        binEndNs = Math.max(binStartNs, time(in.number()));
      }
      case Records.TOTAL -> total(slot(in.integer()), in);
      case Records.PAIR ->
          effects.counted(
              Effect.read(in.integer(), in), binStartNs, in.number(), binKind == BIN_SKIPPED);
      case Records.SYNC -> sync(in.integer(), in.number(), in.integer(), in.number(), in.number());
      case Records.DETACH -> {
        effects.detached(ofNextCall);
        ofNextCall.clear();
      }
      default -> throw new Records.Garbled();
    }
  }

  private void defineSlot(Records in) {
    int id = in.below(Math.min(MAX_SLOTS, slots.size() + 1));
    Api api = APIS.get(in.below(APIS.size()));
    boolean nested = in.number() != 0;
    String site = outlet.site(in.number());
    String text = process.definitions().text(in.integer() - 1);
    String name = in.text();
    Slot slot =
        api == Api.REGION
            ? new Slot(api, text == null || text.isEmpty() ? "(unnamed)" : text, null, site, nested)
            : new Slot(api, name, text, site, nested);
    if (id == slots.size()) {
      slots.add(slot);
    } else {
      slots.set(id, slot);
    }
  }

  private Slot slot(int id) {
    Records.require(id >= 0 && id < slots.size());
    return slots.get(id);
  }

  private Effect operation(int type, Records in) {
    lastOperation += in.signed();
    return type == Records.RECEIVED
        ? new Effect(type, lastOperation, Records.NONE, in.integer(), in.integer(), in.number())
        : new Effect(type, lastOperation, Records.NONE, Records.NONE, 0, Records.NONE);
  }

  /** Threads take turns at numbers, which keeps them unique without knowing each other's counts. */
  private Call begin(Slot slot, long startNs) {
    Call parent = open.peek();
    polling = null;
    latestNs = Math.max(latestNs, startNs);
    long seq = callCount++ * threadCount + thread;
    return new Call(slot, thread, seq, parent == null ? Records.NONE : parent.seq, latestNs);
  }

  private void push(Call call) {
    Records.require(open.size() < MAX_DEPTH);
    open.push(call);
  }

  private void end(Call call, long endNs) {
    latestNs = Math.max(latestNs, endNs);
    call.endNs = latestNs;
    effects.apply(call, ofNextCall);
    ofNextCall.clear();
  }

  private void total(Slot slot, Records in) {
    Totals totals = new Totals();
    totals.startNs = binStartNs;
    totals.endNs = binEndNs;
    totals.calls = in.number();
    totals.timeNs = clock.duration(in.number());
    totals.minNs = clock.duration(in.number());
    totals.maxNs = clock.duration(in.number());
    totals.bytes = in.number() - 1;
    if (binKind != BIN_FOLDED) {
      outlet.totals(slot, totals);
    } else if (totals.calls > 0) {
      Call call = begin(slot, binStartNs);
      call.count = totals.calls;
      call.minNs = totals.minNs;
      call.maxNs = totals.maxNs;
      call.bytes = totals.bytes;
      latestNs = Math.max(latestNs, Math.min(call.startNs + totals.timeNs, binEndNs));
      call.endNs = latestNs;
      outlet.call(call);
      polling = slot.api == Api.MPI ? slot : null;
    }
  }

  private void stopped(Slot slot, long startNs, int mode) {
    if (mode == MODE_TRACE) {
      push(begin(slot, startNs));
      return;
    }
    if (mode == MODE_TOTALS) {
      Call call = new Call(slot, thread, Records.NONE, Records.NONE, startNs);
      call.endNs = Math.max(startNs, time(process.endTick()));
      Totals totals = new Totals();
      totals.add(call);
      outlet.totals(slot, totals);
    }
    if (untracedStop == null && slot.api != Api.REGION) {
      untracedStop = slot;
    }
  }

  private void sync(int comm, long ordinal, int role, long startTick, long ticks) {
    int id = effects.commId(comm);
    if (id != Records.NONE) {
      long exitNs = time(startTick + ticks);
      outlet.sync(id, ordinal, time(startTick), exitNs, (role & AWAITED) != 0, (role & WAITS) != 0);
    }
  }

  private long afterGap(Records in) {
    lastTick += in.number();
    return time(lastTick);
  }

  private long time(long tick) {
    return alignment.applyAsLong(clock.nanoseconds(tick));
  }
}
