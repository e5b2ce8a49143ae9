package weft.replay;

import java.util.ArrayList;
import java.util.List;
import weft.diagnose.time.MpiFamily;

/**
 * An MPI call, with what it sets going and what it waits for. Times count from the excerpt's start.
 */
final class Call {

  /** A member's share in a collective. */
  record Part(Collective collective, int position) {}

  /** Counts the calls of a trace. */
  final int id;

  /** An index into the job's ranks. */
  final int rank;

  final String name;

  /** More than 1 for folded polls. */
  final long count;

  final long endNs;

  /** Of the first poll, if it ends a loop of polls. */
  long startNs;

  final List<Message> sends = new ArrayList<>(0);
  final List<Message> receives = new ArrayList<>(0);
  final List<Part> parts = new ArrayList<>(0);

  /** The calls, of any rank, that post the other ends of what it waits for. */
  final List<Call> partners = new ArrayList<>(0);

  /** Collectives whose members are its partners too. */
  final List<Collective> joined = new ArrayList<>(0);

  /** How many sends, receives and collectives must complete before it returns. */
  int awaited;

  long awaitedBytes;

  /** Whether any of those crossed between hosts in the run. */
  boolean remote;

  /** Whether any of those is more than a send. */
  boolean receivesAny;

  /** The least that it takes. A call that waits for nothing known keeps its whole duration. */
  long ownNs;

  /** What it still takes once all that it waits for is complete. */
  long afterNs;

  Call(int id, int rank, String name, long count, long startNs, long endNs) {
    this.id = id;
    this.rank = rank;
    this.name = name;
    this.count = count;
    this.startNs = startNs;
    this.endNs = endNs;
  }

  long durationNs() {
    return endNs - startNs;
  }

  void await(long bytes, boolean betweenHosts) {
    awaited++;
    awaitedBytes += bytes;
    remote |= betweenHosts;
  }

  boolean posts() {
    return !sends.isEmpty() || !receives.isEmpty() || !parts.isEmpty();
  }

  /** It neither starts nor completes anything known. */
  boolean isIdle() {
    return awaited == 0 && !posts();
  }

  boolean isPoll() {
    return MpiFamily.POLL.includes(name);
  }

  boolean isProbe() {
    return MpiFamily.PROBE.includes(name);
  }
}
