package weft.source.recording;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import weft.table.Api;

/**
 * Sums the records of a thread that may still be running. Unlike {@link ThreadDecoder}, it needs
 * neither the clock's rate nor the definitions first, and counts a call as soon as it is seen.
 */
final class LiveThread {
  /** A call that has not returned. */
  record Frame(LiveSums.Kind kind, long startTick) {}

  private final Function<LiveSums.Kind, LiveSums> sums;
  private final LiveOperations operations;
  private final StreamPosition position = new StreamPosition();
  private final List<LiveSums> slots = new ArrayList<>();
  private final List<Frame> open = new ArrayList<>();
  private long lastTick;
  private long lastOperation;

  // Of the call whose record comes next.
  private final LongArrayList posts = new LongArrayList();
  private final BitSet postsReceive = new BitSet();
  private long bytes = Records.NONE;

  // From a snapshot of the stream's end, and void once the stream goes on.
  private List<LiveSums> unsaved = List.of();
  private List<Frame> unopened = List.of();
  private long snapshotTick;

  LiveThread(Function<LiveSums.Kind, LiveSums> sums, LiveOperations operations) {
    this.sums = sums;
    this.operations = operations;
  }

  void accept(Block block, BlockReader reader) {
    if (!block.snapshot()) {
      position.advance(block, reader, this::decode);
    } else if (position.isAt(block.offset()) && block.anchor().tick() >= snapshotTick) {
      try {
        decodeSnapshot(reader.records(0));
        snapshotTick = block.anchor().tick();
      } catch (Records.Garbled e) {
        // Taken while the thread ran, it names a slot whose definition was not saved yet.
      }
    }
  }

  /** Calls that have returned, and are only in the snapshot. */
  List<LiveSums> unsaved() {
    return unsaved;
  }

  List<Frame> unreturned() {
    return Stream.concat(open.stream(), unopened.stream()).toList();
  }

  private void decode(Records in) {
    unsaved = List.of();
    unopened = List.of();
    while (in.hasMore()) {
      int type = in.integer();
      if (type >= Records.CALL) {
        LiveSums slot = slot(type - Records.CALL);
        long startTick = afterGap(in);
        end(slot, afterGap(in) - startTick);
      } else if (type >= Records.SEND && type <= Records.FROM_PEER) {
        effect(Effect.read(type, in));
      } else if (type >= Records.POST && type <= Records.FREED) {
        operation(type, in);
      } else {
        decodeRare(type, in);
      }
    }
  }

  private void decodeRare(int type, Records in) {
    switch (type) {
      case Records.SLOT -> defineSlot(in);
      case Records.OPEN -> {
        Records.require(open.size() < ThreadDecoder.MAX_DEPTH);
        open.add(new Frame(slot(in.integer()).kind, afterGap(in)));
      }
      case Records.CLOSE -> {
        Records.require(!open.isEmpty());
        Frame frame = open.remove(open.size() - 1);
        end(sums.apply(frame.kind()), afterGap(in) - frame.startTick());
      }
      case Records.TOTAL -> total(slot(in.integer()), in);
      case Records.DETACH -> forgetEffects();
      default -> skipFields(type, in);
    }
  }

  private void decodeSnapshot(Records in) {
    List<LiveSums> totals = new ArrayList<>();
    List<Frame> frames = new ArrayList<>();
    while (in.hasMore()) {
      int type = in.integer();
      if (type == Records.TOTAL) {
        LiveSums total = new LiveSums(slot(in.integer()).kind);
        total(total, in);
        totals.add(total);
      } else if (type == Records.STOPPED) {
        Frame frame = new Frame(slot(in.integer()).kind, in.number());
        int mode = in.integer();
        if (mode == ThreadDecoder.MODE_TRACE || mode == ThreadDecoder.MODE_TOTALS) {
          frames.add(frame);
        }
      } else {
        skipFields(type, in);
      }
    }
    unsaved = totals;
    unopened = frames;
  }

  private void defineSlot(Records in) {
    int id = in.below(Math.min(ThreadDecoder.MAX_SLOTS, slots.size() + 1));
    Api api = ThreadDecoder.APIS.get(in.below(ThreadDecoder.APIS.size()));
    boolean nested = in.number() != 0;
    skip(2, in); // The return address and the file.
    LiveSums slot = sums.apply(new LiveSums.Kind(api, in.text(), nested));
    if (id == slots.size()) {
      slots.add(slot);
    } else {
      slots.set(id, slot);
    }
  }

  private void effect(Effect effect) {
    int type = effect.type();
    if (type == Records.SEND || type == Records.RECEIVE || type == Records.ABOUT) {
      bytes = Totals.sum(bytes, effect.bytes());
    } else if (type == Records.EXPECT && !posts.isEmpty()) {
      postsReceive.set(posts.size() - 1);
    }
  }

  private void operation(int type, Records in) {
    lastOperation += in.signed();
    if (type == Records.POST) {
      posts.add(lastOperation);
    } else if (type == Records.RECEIVED) {
      skip(2, in); // The source and the tag.
      operations.end(lastOperation, in.number());
    } else {
      operations.end(lastOperation, Records.NONE);
    }
  }

  private void end(LiveSums slot, long ticks) {
    slot.add(1, ticks, bytes);
    for (int i = 0; i < posts.size(); i++) {
      operations.post(posts.getLong(i), postsReceive.get(i) ? slot : null);
    }
    forgetEffects();
  }

  private void forgetEffects() {
    bytes = Records.NONE;
    posts.clear();
    postsReceive.clear();
  }

  private LiveSums slot(int id) {
    Records.require(id >= 0 && id < slots.size());
    return slots.get(id);
  }

  private long afterGap(Records in) {
    lastTick += in.number();
    return lastTick;
  }

  private static void total(LiveSums into, Records in) {
    long calls = in.number();
    long ticks = in.number();
    skip(2, in); // The shortest and the longest.
    into.add(calls, ticks, in.number() - 1);
  }

  /** Passes over a record that adds nothing to the sums. */
  private static void skipFields(int type, Records in) {
    switch (type) {
      case Records.BIN -> skip(3, in);
      case Records.SYNC -> skip(5, in);
      case Records.PAIR -> skip(6, in);
      default -> throw new Records.Garbled();
    }
  }

  private static void skip(int fields, Records in) {
    for (int i = 0; i < fields; i++) {
      in.number();
    }
  }
}
