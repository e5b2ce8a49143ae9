package weft.diagnose.time;

import static weft.diagnose.time.Trace.NONE;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import weft.diagnose.time.Meeting.Member;
import weft.diagnose.time.Timeline.Wait;

/** The collectives of one window, and the waits in them. */
final class Meetings {
  private final List<Meeting> all = new ArrayList<>();

  /** Those whose completion the window sees, rank by rank. */
  private final List<Member> members = new ArrayList<>();

  void join(Meeting meeting, Timeline line, int call) {
    if (meeting.members.isEmpty()) {
      all.add(meeting);
    }
    long doneSeq = line.get(call, Trace.DONE);
    int done = doneSeq == NONE ? call : line.find(doneSeq);
    Member member = meeting.join(line, call, done);
    line.addLoad(call, done, load(member));
    if (done != NONE) {
      members.add(member);
    }
  }

  /** Fills in the waits, and returns the collectives that held all of so many ranks, in order. */
  List<Meeting> findWaits(int ranks) {
    all.forEach(Meeting::close);
    all.sort(Comparator.comparingLong(meeting -> meeting.lastNs));
    Int2LongOpenHashMap metNs = new Int2LongOpenHashMap();
    metNs.defaultReturnValue(Long.MIN_VALUE);
    for (Meeting meeting : all) {
      meeting.metNs = metNs.get(meeting.comm);
      if (meeting.synchronises()) {
        metNs.put(meeting.comm, meeting.lastNs);
      }
    }
    for (Member one : members) {
      Member last = one.meeting().awaitedBy(one);
      one.line().await(one.done(), Wait.COLLECTIVE, last.rank(), last.enteredNs());
      one.line().metNs[one.done()] = one.meeting().metNs;
    }
    return all.stream().filter(one -> one.synchronises() && one.members.size() == ranks).toList();
  }

  void addTransfers(TransferSample sample) {
    for (Member one : members) {
      if (one.line().counts(one.done()) && one.line().type(one.call()).part() == Part.TRANSFER) {
        addTransfer(one, sample);
      }
    }
  }

  private static void addTransfer(Member one, TransferSample sample) {
    Timeline line = one.line();
    TransferSample.Share share = new TransferSample.Share();
    share.add(line, one.call(), one.done(), load(one));
    double weight = sample.weight(one.meeting().lastNs, share);
    if (weight > 0) {
      long lastNs = one.meeting().awaitedBy(one).enteredNs();
      long startNs = Math.max(lastNs, one.enteredNs());
      long doneNs = line.endNs[one.done()];
      sample.add(
          new Transfer(
              null,
              sample.rank(line),
              line.get(one.call(), Trace.BYTES),
              line.type(one.call()).place(),
              one.enteredNs(),
              lastNs,
              doneNs,
              line.isInFrom(one.done(), startNs, doneNs),
              share.blockedNs,
              share.causedNs,
              weight));
    }
  }

  private static double load(Member one) {
    return one.line().get(one.call(), Trace.BYTES) + 1.0;
  }
}
