package weft.diagnose.time;

import static weft.diagnose.time.Trace.NONE;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import weft.diagnose.time.Timeline.Wait;
import weft.run.Dataset;

/**
 * Matches collectives: the n-th call of one name on one communicator is the same for all members. A
 * member waited for the last that entered before it left, which holds for any algorithm.
 */
final class Meetings {
  /** One rank's part. {@code done} is the call that completed it, often {@code call} itself. */
  record Member(Timeline line, int call, int done) {
    long enteredNs() {
      return line.startNs[call];
    }
  }

  /** One collective, with its members in the order in which they entered. */
  record Meeting(int comm, List<Member> members) {
    long lastNs() {
      return members.get(members.size() - 1).enteredNs();
    }

    /** All members were held in it at one moment. */
    boolean synchronises() {
      long lastNs = lastNs();
      for (Member one : members) {
        if (one.done == NONE
            || one.line.endNs[one.done] < lastNs
            || (one.done != one.call && one.line.startNs[one.done] > lastNs)) {
          return false;
        }
      }
      return true;
    }
  }

  private record Series(int comm, String name) {}

  private record Instance(Series series, long number) {}

  private record Seat(int comm, int position) {}

  private record Seated(int comm, int position, int endpoint) {}

  private final Map<Seat, Integer> roots = new HashMap<>();

  /** For each rank, how many of each series lie before what the next window sees. */
  private final List<Map<Series, long[]>> passed = new ArrayList<>();

  private List<Meeting> all = List.of();

  Meetings(Dataset data, Trace trace) {
    trace.job.ranks().forEach(rank -> passed.add(new HashMap<>()));
    data.forEach(
        Seated.class,
        one -> roots.put(new Seat(one.comm, one.position), trace.position(one.endpoint)),
        """
        SELECT id, position, endpoint FROM communicators WHERE side IS NULL AND %s
          AND (id, position) IN (SELECT DISTINCT (comm, root) FROM calls WHERE root IS NOT NULL)
        """
            .formatted(trace.job.owns("endpoint")));
  }

  /** Moves on to a window, of whose calls the next one sees those ending after {@code nextNs}. */
  void match(Timeline[] lines, long nextNs) {
    Map<Instance, Meeting> meetings = new HashMap<>();
    List<Meeting> found = new ArrayList<>();
    for (Timeline line : lines) {
      Map<Series, long[]> counts = passed.get(line.rank);
      // Each count is of the calls so far, and then of those that the next window does not see.
      counts.values().forEach(count -> count[0] = count[1]);
      for (int call = 0; call < line.size; call++) {
        CallType type = line.type(call);
        if (type.meets() == CallType.Meets.NOBODY) {
          continue;
        }
        Series series = new Series((int) line.get(call, Trace.COMM), type.place().name());
        long[] count = counts.computeIfAbsent(series, first -> new long[2]);
        long calls = Math.max(1, line.get(call, Trace.COUNT));
        if (calls == 1) {
          Meeting meeting =
              meetings.computeIfAbsent(
                  new Instance(series, count[0]),
                  first -> new Meeting(series.comm, new ArrayList<>()));
          if (meeting.members.isEmpty()) {
            found.add(meeting);
          }
          meeting.members.add(join(line, call));
        }
        count[0] += calls;
        count[1] += line.endNs[call] <= nextNs ? calls : 0;
      }
    }
    found.forEach(one -> one.members.sort(Comparator.comparingLong(Member::enteredNs)));
    found.sort(Comparator.comparingLong(Meeting::lastNs));
    all = found;
  }

  /** Fills in the waits, and returns the collectives that held all of so many ranks, in order. */
  List<Meeting> findWaits(int ranks) {
    List<Meeting> ofAll = new ArrayList<>();
    Int2LongOpenHashMap metNs = new Int2LongOpenHashMap();
    metNs.defaultReturnValue(Long.MIN_VALUE);
    for (Meeting meeting : all) {
      Member root = root(meeting);
      for (Member one : meeting.members) {
        if (one.done != NONE) {
          Member last = awaited(meeting, one, root);
          one.line.await(one.done, Wait.COLLECTIVE, last.line.rank, last.enteredNs());
          one.line.metNs[one.done] = metNs.get(meeting.comm);
        }
      }
      if (meeting.synchronises()) {
        metNs.put(meeting.comm, meeting.lastNs());
        if (meeting.members.size() == ranks) {
          ofAll.add(meeting);
        }
      }
    }
    return ofAll;
  }

  void addTransfers(TransferSample sample) {
    for (Meeting meeting : all) {
      Member root = root(meeting);
      for (Member one : meeting.members) {
        if (one.line.counts(one.done) && one.line.type(one.call).part() == Part.TRANSFER) {
          addTransfer(one, awaited(meeting, one, root).enteredNs(), sample);
        }
      }
    }
  }

  private static void addTransfer(Member one, long lastNs, TransferSample sample) {
    Timeline line = one.line;
    TransferSample.Share share = new TransferSample.Share();
    share.add(line, one.call, one.done, load(line, one.call));
    double weight = sample.weight(lastNs, share);
    if (weight > 0) {
      long startNs = Math.max(lastNs, one.enteredNs());
      long doneNs = line.endNs[one.done];
      sample.add(
          new Transfer(
              null,
              sample.rank(line),
              line.get(one.call, Trace.BYTES),
              line.type(one.call).place(),
              one.enteredNs(),
              lastNs,
              doneNs,
              line.readyNs[one.done] <= startNs + (doneNs - startNs) / 10,
              share.blockedNs,
              share.causedNs,
              weight));
    }
  }

  private static Member join(Timeline line, int call) {
    long doneSeq = line.get(call, Trace.DONE);
    int done = doneSeq == NONE ? call : line.find(doneSeq);
    line.load[call] += load(line, call);
    if (done != NONE && done != call) {
      line.load[done] += load(line, call);
    }
    return new Member(line, call, done);
  }

  private static double load(Timeline line, int call) {
    return line.get(call, Trace.BYTES) + 1.0;
  }

  /** The rank whose data all others need, or else the first to enter, for whom nobody waits. */
  private Member root(Meeting meeting) {
    Member first = meeting.members.get(0);
    if (first.line.type(first.call).meets() != CallType.Meets.ROOT) {
      return first;
    }
    Seat seat = new Seat(meeting.comm, (int) first.line.get(first.call, Trace.ROOT));
    int rank = roots.getOrDefault(seat, NONE);
    return meeting.members.stream().filter(one -> one.line.rank == rank).findAny().orElse(first);
  }

  private static Member awaited(Meeting meeting, Member one, Member root) {
    long leftNs = one.line.endNs[one.done];
    List<Member> members = meeting.members;
    int low = 0;
    for (int high = members.size() - 1; low < high; ) {
      int middle = (low + high + 1) >>> 1;
      if (members.get(middle).enteredNs() <= leftNs) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    Member last = members.get(low);
    // Another rank that came about as late as the root need not have held this one.
    long rootWaitNs = root.enteredNs() - one.enteredNs();
    boolean forRoot = rootWaitNs > 0 && last.enteredNs() - root.enteredNs() < rootWaitNs / 10;
    return forRoot && root.enteredNs() <= leftNs ? root : last;
  }
}
