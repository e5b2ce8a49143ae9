package weft.source.darshan;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.table.CallRow;
import weft.table.RowSink;

/**
 * Writes sorted segments as calls. A POSIX call within an MPI-IO call is its child. Older logs do
 * not name threads, so calls that overlap in any other way are given different ones.
 */
final class CallWriter {
  /** Bounds the search for a free thread. Calls past it share the last one. */
  private static final int MAX_THREADS = 256;

  private final Names names;
  private final RowSink sink;
  private final List<Lane> lanes = new ArrayList<>();
  private int rank = -1;
  private long seq;

  /** A thread, and the last call on it that had no parent. */
  private static final class Lane {
    private final int thread;
    private Segment outer;
    private long outerSeq;
    private long childEndNs = Long.MIN_VALUE;

    Lane(int thread, Segment outer) {
      this.thread = thread;
      this.outer = outer;
    }

    boolean encloses(Segment call) {
      return outer.mpiio()
          && !call.mpiio()
          && outer.thread() == call.thread()
          && call.startNs() >= childEndNs
          && call.endNs() <= outer.endNs();
    }

    boolean isFreeFor(Segment call) {
      return outer.thread() == call.thread() && call.startNs() >= outer.endNs();
    }
  }

  CallWriter(Names names, RowSink sink) {
    this.names = names;
    this.sink = sink;
  }

  void add(Segment call) {
    if (call.rank() != rank) {
      rank = call.rank();
      seq = 0;
      lanes.clear();
    }
    for (Lane lane : lanes) {
      if (lane.encloses(call)) {
        lane.childEndNs = call.endNs();
        write(call, lane.thread, lane.outerSeq);
        return;
      }
    }
    Lane lane = freeLane(call);
    lane.outer = call;
    lane.outerSeq = seq;
    write(call, lane.thread, null);
  }

  private Lane freeLane(Segment call) {
    for (Lane lane : lanes) {
      if (lane.isFreeFor(call)) {
        return lane;
      }
    }
    if (lanes.size() < MAX_THREADS) {
      lanes.add(new Lane(lanes.size(), call));
    }
    return lanes.get(lanes.size() - 1);
  }

  private void write(Segment call, int thread, @Nullable Long parent) {
    sink.add(
        new CallRow(
            rank,
            thread,
            seq++,
            parent,
            null,
            call.startNs(),
            call.endNs() - call.startNs(),
            1,
            call.api().label(),
            call.write() ? "write" : "read",
            null,
            call.bytes(),
            null,
            null,
            names.of(call.file()),
            false));
  }
}
