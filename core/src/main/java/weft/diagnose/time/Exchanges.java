package weft.diagnose.time;

import static weft.diagnose.time.Trace.NONE;

import java.util.ArrayList;
import java.util.List;
import weft.diagnose.time.Timeline.Wait;

/** The point-to-point messages of one window, and the waits at their ends. */
final class Exchanges {
  /** Up to this size every MPI library sends at once, without hearing from the receiver. */
  private static final long EAGER_BYTES = 4000;

  /** A message with its four calls in the window's timelines, each of which may be missing. */
  private record Linked(
      Trace.Message message, Timeline from, Timeline to, int send, int sent, int post, int done) {
    double load() {
      return message.bytes() + 1.0;
    }
  }

  private final List<Linked> all = new ArrayList<>();

  Exchanges(Trace trace, int window, Timeline[] lines) {
    trace.forEachMessage(window, message -> link(message, lines));
  }

  /** Call this once loops of polls are joined. */
  void findWaits() {
    all.forEach(Exchanges::awaitSender);
    all.forEach(Exchanges::awaitReceiver);
  }

  void addLateReceives(LateReceives late, Chains chains) {
    for (Linked one : all) {
      if (one.from.counts(one.sent)
          && one.from.waits[one.sent] == Wait.POST
          && one.post != NONE
          && one.from.partners[one.sent] == one.to.rank
          && one.from.readyNs[one.sent] == one.to.startNs[one.post]) {
        late.add(
            one.to.rank,
            one.to.type(one.post).place(),
            one.message.bytes(),
            one.from.startNs[one.sent],
            one.from.readyNs[one.sent],
            chains.fromComputeNs(one.from.rank, one.sent));
      }
    }
  }

  void addTransfers(TransferSample sample, long afterNs, long untilNs) {
    for (Linked one : all) {
      Trace.Message message = one.message;
      if (message.received() && message.doneNs() > afterNs && message.doneNs() <= untilNs) {
        addTransfer(one, sample);
      }
    }
  }

  private void link(Trace.Message message, Timeline[] lines) {
    Timeline from = lines[message.src()];
    Timeline to = lines[message.dst()];
    int send = from.find(message.sendCall());
    int sent =
        message.sendDoneCall() == message.sendCall() ? send : from.find(message.sendDoneCall());
    int post = to.find(message.postCall());
    int done = message.doneCall() == message.postCall() ? post : to.find(message.doneCall());
    Linked one = new Linked(message, from, to, send, sent, post, done);
    from.addLoad(send, sent, one.load());
    to.addLoad(post, done, one.load());
    int probe = probe(one);
    if (probe != NONE && probe != post) {
      to.load[probe] += one.load();
    }
    all.add(one);
  }

  /** The probe that found the message, which is its receive's post or the call before that. */
  private static int probe(Linked one) {
    if (one.post != NONE && one.to.type(one.post).probes()) {
      return one.post;
    }
    return one.post > 0 && one.to.type(one.post - 1).probes() ? one.post - 1 : NONE;
  }

  private static void awaitSender(Linked one) {
    int probe = probe(one);
    if (probe != NONE) {
      one.to.await(probe, Wait.SENDER, one.from.rank, one.message.sentNs());
    }
    if (one.done != NONE) {
      one.to.await(one.done, Wait.SENDER, one.from.rank, one.message.sentNs());
      if (one.message.bytes() > EAGER_BYTES && one.sent != one.send) {
        awaitReturn(one.to, one.done, Wait.SENDER, one.from, one.sent);
      }
    }
  }

  private static void awaitReceiver(Linked one) {
    if (one.sent == NONE) {
      return;
    }
    boolean large = one.message.bytes() > EAGER_BYTES;
    // A small send can block too, but a call with more to complete was held by something else.
    if (one.post != NONE && (large || one.from.load[one.sent] == one.load())) {
      one.from.await(one.sent, Wait.POST, one.to.rank, one.to.startNs[one.post]);
    }
    if (large && one.done != one.post) {
      awaitReturn(one.from, one.sent, Wait.RECEIVER, one.to, one.done);
    }
  }

  /**
   * Most libraries move a large message only while both ends are in MPI. So a call waits for a
   * partner that posted in time, but then computed for most of that wait.
   */
  private static void awaitReturn(Timeline line, int call, Wait wait, Timeline other, int back) {
    if (back != NONE) {
      long backNs = other.startNs[back];
      if (2 * (backNs - other.computeStartNs(back)) >= backNs - line.readyNs[call]) {
        line.await(call, wait, other.rank, backNs);
      }
    }
  }

  private static void addTransfer(Linked one, TransferSample sample) {
    Trace.Message message = one.message;
    TransferSample.Share share = new TransferSample.Share();
    share.add(one.from, one.send, one.sent, one.load());
    share.add(one.to, one.post, one.done, one.load());
    if (probe(one) != one.post) {
      share.add(one.to, probe(one), NONE, one.load());
    }
    double weight = sample.weight(message.sentNs(), share);
    if (weight == 0) {
      return;
    }
    long postedNs =
        one.post == NONE || message.exact() ? message.sentNs() : one.to.startNs[one.post];
    long startNs = Math.max(postedNs, message.sentNs());
    boolean timed = one.done != NONE && one.to.isInFrom(one.done, startNs, message.doneNs());
    sample.add(
        new Transfer(
            sample.rank(one.from),
            sample.rank(one.to),
            message.bytes(),
            place(one),
            message.sentNs(),
            postedNs,
            message.doneNs(),
            timed || message.exact(),
            share.blockedNs,
            share.causedNs,
            weight));
  }

  private static Place place(Linked one) {
    if (one.send != NONE) {
      return one.from.type(one.send).place();
    }
    return one.done == NONE ? new Place("MPI_Send", null) : one.to.type(one.done).place();
  }
}
