package weft.source.otf2;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.table.Api;

/** The open calls of the thread that is being read. It numbers those of the whole process. */
final class CallStack {
  /** Deeper than any program recurses: the trace has lost its LEAVE events. */
  static final int MAX_DEPTH = 1 << 18;

  /** How many calls one LEAVE may end besides its own. */
  private static final int MAX_UNWOUND = 64;

  private final List<Call> open = new ArrayList<>();
  private final Outlet outlet;
  private final Doubts doubts;
  private long nextSeq;
  private int thread;

  /** Calls that ended with their caller, and whose own LEAVE may still come. */
  private long unwound;

  CallStack(Outlet outlet, Doubts doubts) {
    this.outlet = outlet;
    this.doubts = doubts;
  }

  int thread() {
    return thread;
  }

  int depth() {
    return open.size();
  }

  @Nullable Call top() {
    return open.isEmpty() ? null : open.get(open.size() - 1);
  }

  Call enter(Region region, long timeNs) {
    Call call = new Call(region, thread, nextSeq++, top(), timeNs);
    open.add(call);
    return call;
  }

  void leave(Region region, long timeNs) {
    for (int i = open.size() - 1; i >= Math.max(0, open.size() - 1 - MAX_UNWOUND); i--) {
      if (open.get(i).region.equals(region)) {
        unwound += open.size() - 1 - i;
        while (open.size() > i) {
          pop(timeNs);
        }
        return;
      }
    }
    if (unwound > 0) {
      unwound--;
    } else {
      doubts.count(Doubts.Kind.STRAY_LEAVE);
    }
  }

  void pop(long timeNs) {
    Call call = open.remove(open.size() - 1);
    if (call.bytes == null && !call.unfinished && call.region.name().startsWith("MPI_Sendrecv")) {
      doubts.count(Doubts.Kind.SILENT_SENDRECV);
    }
    call.returnAt(timeNs, outlet);
  }

  /** Gives the innermost call, other than a region, that never returned. */
  @Nullable Region endThread(long timeNs) {
    Region stoppedIn = null;
    for (Call call = top(); call != null; call = top()) {
      if (stoppedIn == null && call.region.api() != Api.REGION) {
        stoppedIn = call.region;
      }
      call.unfinished = true;
      pop(timeNs);
    }
    thread++;
    unwound = 0;
    return stoppedIn;
  }
}
