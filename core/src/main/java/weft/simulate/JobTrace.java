package weft.simulate;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.scenario.Job;
import weft.scenario.Operation;
import weft.scenario.Pattern;
import weft.sim.Transfer;
import weft.table.MessageKind;
import weft.table.MessageRow;
import weft.table.RowSink;

/**
 * Writes a job's calls and messages as they end. Endpoints have the numbers of the simulator's
 * tasks. Operations have the even {@code seq} values and arrivals the odd ones, and every {@code
 * seq} that a message names has its call.
 */
final class JobTrace {
  private static final String SIMULATED = "simulated";
  private static final long NOT_SEEN = -1;

  private static final class Rank {
    final CallLog operations;
    final CallLog arrivals;

    /** Messages for an operation that it has not been seen to begin. */
    final List<Transfer> early = new ArrayList<>(0);

    // Of the operation that it is in, going by the transfers that have been delivered.
    long firstPostNs = NOT_SEEN;
    long bytes;

    Rank(CallLog operations, CallLog arrivals) {
      this.operations = operations;
      this.arrivals = arrivals;
    }

    boolean hasBegun(int number) {
      return number < operations.calls() + (firstPostNs == NOT_SEEN ? 0 : 1);
    }
  }

  private final Job job;
  private final CallKind kind;
  private final @Nullable Integer comm;
  private final int firstEndpoint;
  private final RowSink sink;
  private final List<Rank> ranks = new ArrayList<>();

  JobTrace(Job job, @Nullable Integer comm, int firstEndpoint, RowSink sink) {
    this.job = job;
    this.comm = comm;
    this.firstEndpoint = firstEndpoint;
    this.sink = sink;
    kind = CallKind.of(job.pattern());
    CallLog.Style own = new CallLog.Style(kind, 0, job.name(), comm);
    // Arrivals would overlap a rank's own sends; the target of an incast has none.
    int thread = job.pattern() == Pattern.INCAST ? 0 : 1;
    CallLog.Style arrival = new CallLog.Style(CallKind.ARRIVAL, thread, job.name(), comm);
    for (int id = firstEndpoint; id < firstEndpoint + job.ranks(); id++) {
      ranks.add(new Rank(new CallLog(id, own, sink), new CallLog(id, arrival, sink)));
    }
  }

  void add(Operation operation) {
    Rank rank = ranks.get(operation.rank());
    long bytes = job.pattern() == Pattern.ALLREDUCE ? job.sizeBytes() : rank.bytes;
    rank.operations.add(
        seq(operation.number()), operation.startNs(), operation.endNs(), bytes, false);
    rank.firstPostNs = NOT_SEEN;
    rank.bytes = 0;
    releaseEarly(rank);
  }

  void add(int number, Transfer transfer) {
    boolean reads = job.pattern() == Pattern.READ;
    Rank poster = rank(reads ? transfer.to() : transfer.from());
    poster.bytes += transfer.bytes();
    if (poster.firstPostNs == NOT_SEEN) {
      poster.firstPostNs = transfer.postedNs();
      releaseEarly(poster);
    }
    if (kind.messages() == MessageKind.STORAGE) {
      write(transfer, reads ? null : seq(number), reads ? seq(number) : null);
    } else if (!kind.mutual()) {
      write(transfer, seq(number), arrive(transfer));
    } else if (rank(transfer.to()).hasBegun(number)) {
      write(transfer, seq(number), seq(number));
    } else {
      rank(transfer.to()).early.add(transfer);
    }
  }

  /** An operation that has delivered a part of its messages becomes an unfinished call. */
  void finish(long endNs) {
    for (Rank rank : ranks) {
      if (rank.firstPostNs != NOT_SEEN) {
        long bytes = job.pattern() == Pattern.ALLREDUCE ? job.sizeBytes() : rank.bytes;
        rank.operations.add(seq(rank.operations.calls()), rank.firstPostNs, endNs, bytes, true);
      }
      rank.early.forEach(transfer -> write(transfer, seq(transfer.tag()), null));
      rank.operations.finish(endNs);
      rank.arrivals.finish(endNs);
    }
  }

  /** The tag of a message between operations is their number. */
  private void releaseEarly(Rank rank) {
    for (var waiting = rank.early.iterator(); waiting.hasNext(); ) {
      Transfer transfer = waiting.next();
      if (rank.hasBegun(transfer.tag())) {
        write(transfer, seq(transfer.tag()), seq(transfer.tag()));
        waiting.remove();
      }
    }
  }

  private long arrive(Transfer transfer) {
    CallLog arrivals = rank(transfer.to()).arrivals;
    long seq = seq(arrivals.calls()) + 1;
    arrivals.add(seq, transfer.deliveredNs(), transfer.deliveredNs(), transfer.bytes(), false);
    return seq;
  }

  private void write(Transfer transfer, @Nullable Long sendCall, @Nullable Long receiveCall) {
    sink.add(
        new MessageRow(
            transfer.from(),
            transfer.to(),
            transfer.postedNs(),
            transfer.deliveredNs(),
            1,
            transfer.bytes(),
            kind.messages() == MessageKind.P2P ? transfer.tag() : null,
            comm,
            kind.messages().label(),
            SIMULATED,
            sendCall,
            sendCall,
            receiveCall,
            receiveCall));
  }

  private Rank rank(int endpoint) {
    return ranks.get(endpoint - firstEndpoint);
  }

  private static long seq(long number) {
    return 2 * number;
  }
}
