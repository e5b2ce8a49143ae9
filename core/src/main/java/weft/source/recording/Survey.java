package weft.source.recording;

import org.jspecify.annotations.Nullable;
import weft.source.Exchanges;
import weft.table.Direction;

/** The second pass over a process: its ends of messages, its call sites and how much I/O it did. */
final class Survey implements Outlet {
  private final RecordedProcess process;
  private final Endpoints endpoints;
  private final int self;
  private final Exchanges exchanges;
  private final Sites sites;
  private long bytesRead;
  private long bytesWritten;
  private long messagesAbroad;

  Survey(RecordedProcess process, Endpoints endpoints, Exchanges exchanges, Sites sites) {
    this.process = process;
    this.endpoints = endpoints;
    this.self = endpoints.rankOf(process).orElse(Records.NONE);
    this.exchanges = exchanges;
    this.sites = sites;
  }

  @Override
  public @Nullable String site(long address) {
    sites.want(process.definitions().moduleAt(address), address);
    return null;
  }

  @Override
  public void call(Call call) {
    weigh(call.slot, call.bytes);
  }

  @Override
  public void totals(Slot slot, Totals totals) {
    weigh(slot, totals.bytes);
  }

  @Override
  public void messageEnd(Effect end, Call post, int order, @Nullable Call done) {
    if (end.peer() == Records.NONE) {
      messagesAbroad += end.type() == Records.SEND ? 1 : 0;
    } else if (end.type() == Records.SEND) {
      Long doneCall = done == null ? null : done.seq;
      exchanges.send(
          new Exchanges.Send(channel(end), post.startNs, order, end.bytes(), post.seq, doneCall));
    } else if (done == null) {
      skipped(end, post.startNs, 1);
    } else {
      exchanges.receive(
          new Exchanges.Receive(
              channel(end), post.startNs, order, done.endNs, end.bytes(), post.seq, done.seq));
    }
  }

  @Override
  public void skipped(Effect ends, long timeNs, long count) {
    if (ends.peer() != Records.NONE) {
      exchanges.skip(new Exchanges.Skip(channel(ends), ends.type() == Records.SEND, timeNs, count));
    }
  }

  @Override
  public void sync(
      int comm, long ordinal, long enterNs, long exitNs, boolean awaited, boolean waits) {
    exchanges.sync(new Exchanges.Sync(comm, ordinal, self, enterNs, exitNs, awaited, waits));
  }

  @Override
  public void traffic(Effect effect, long timeNs, long count, @Nullable Call call) {
    if (effect.type() != Records.FANOUT && effect.peer() == Records.NONE) {
      messagesAbroad += count;
    }
  }

  @Override
  public void finish(long startNs, long endNs, @Nullable String stoppedIn) {
    endpoints.surveyed(process, bytesRead, bytesWritten, messagesAbroad);
  }

  private Exchanges.Channel channel(Effect end) {
    return end.type() == Records.SEND
        ? new Exchanges.Channel(end.comm(), self, end.peer(), end.tag())
        : new Exchanges.Channel(end.comm(), end.peer(), self, end.tag());
  }

  /** Of a file call that moves bytes. */
  static boolean reads(String call) {
    return Direction.READ.includes(call);
  }

  private void weigh(Slot slot, long bytes) {
    if (self == Records.NONE && bytes > 0) {
      if (reads(slot.name)) {
        bytesRead += bytes;
      } else if (Direction.WRITE.includes(slot.name)) {
        bytesWritten += bytes;
      }
    }
  }
}
