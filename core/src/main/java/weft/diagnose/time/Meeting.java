package weft.diagnose.time;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One collective. A member waited for the last that entered before it left, which holds whatever
 * the library's algorithm.
 */
final class Meeting {
  /** One rank's part. {@code done} is the call that completed it, often {@code call} itself. */
  record Member(Meeting meeting, Timeline line, int rank, int call, int done, long enteredNs) {}

  final int comm;

  /** Once it is closed, in the order in which they entered. */
  final List<Member> members = new ArrayList<>();

  /** When the last member entered. */
  long lastNs;

  /** When the communicator's members had last been level. */
  long metNs;

  private final int rootRank;
  private @Nullable Member root;

  // All members were held in it from the one moment to the other.
  private long heldFromNs = Long.MIN_VALUE;
  private long heldUntilNs = Long.MAX_VALUE;

  /**
   * @param rootRank the rank whose data all others need, or {@link Trace#NONE}
   */
  Meeting(int comm, int rootRank) {
    this.comm = comm;
    this.rootRank = rootRank;
  }

  Member join(Timeline line, int call, int done) {
    Member member = new Member(this, line, line.rank, call, done, line.startNs[call]);
    members.add(member);
    if (line.rank == rootRank) {
      root = member;
    }
    heldFromNs = Math.max(heldFromNs, done == Trace.NONE ? Long.MAX_VALUE : line.startNs[done]);
    heldUntilNs = Math.min(heldUntilNs, done == Trace.NONE ? Long.MIN_VALUE : line.endNs[done]);
    return member;
  }

  void close() {
    members.sort(Comparator.comparingLong(Member::enteredNs));
    lastNs = members.get(members.size() - 1).enteredNs;
  }

  /** All members were held in it when the last came. */
  boolean synchronises() {
    return heldFromNs <= lastNs && lastNs <= heldUntilNs;
  }

  /** Whom a member that completed it waited for, which may be itself. */
  Member awaitedBy(Member one) {
    long leftNs = one.line.endNs[one.done];
    int low = lastNs <= leftNs ? members.size() - 1 : 0;
    for (int high = members.size() - 1; low < high; ) {
      int middle = (low + high + 1) >>> 1;
      if (members.get(middle).enteredNs <= leftNs) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    Member last = members.get(low);
    if (root == null || root.enteredNs > leftNs) {
      return last;
    }
    // Another rank that came about as late as the root need not have held this one.
    return last.enteredNs - root.enteredNs < (root.enteredNs - one.enteredNs) / 10 ? root : last;
  }
}
