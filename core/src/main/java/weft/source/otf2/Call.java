package weft.source.otf2;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.table.Api;

/** A call while it is open, or waits for the end of the requests that it posted. */
final class Call {
  final Region region;
  final int thread;
  final long seq;
  final @Nullable Long parent;

  /** It runs inside a call that is not a region. */
  final boolean nested;

  final long startNs;
  long endNs;
  @Nullable String site;
  @Nullable String file;
  @Nullable Long bytes;
  @Nullable Integer comm;
  @Nullable Integer root;
  @Nullable Long doneCall;
  boolean unfinished;

  /** The trace has no region for it, only the event that it stands for. */
  boolean implied;

  /** A collective began in it. */
  boolean collective;

  /** Until it has returned and its requests have ended, it is not written. */
  private int holds = 1;

  private @Nullable List<Runnable> atReturn;
  private boolean returned;

  Call(Region region, int thread, long seq, @Nullable Call parent, long startNs) {
    this.region = region;
    this.thread = thread;
    this.seq = seq;
    this.parent = parent == null ? null : parent.seq;
    this.nested = parent != null && (parent.nested || parent.region.api() != Api.REGION);
    this.startNs = startNs;
  }

  /** Takes {@link Events#NONE} too. */
  void addBytes(long more) {
    if (more >= 0) {
      bytes = bytes == null ? more : bytes + more;
    }
  }

  /** Runs something once {@link #endNs} is known. */
  void onReturn(Runnable action) {
    if (returned) {
      action.run();
      return;
    }
    if (atReturn == null) {
      atReturn = new ArrayList<>();
    }
    atReturn.add(action);
  }

  void returnAt(long timeNs, Outlet outlet) {
    endNs = timeNs;
    returned = true;
    if (atReturn != null) {
      atReturn.forEach(Runnable::run);
      atReturn = null;
    }
    release(outlet);
  }

  void hold() {
    holds++;
  }

  void release(Outlet outlet) {
    if (--holds == 0) {
      outlet.call(this);
    }
  }
}
