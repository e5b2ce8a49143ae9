package weft.source.recording;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.table.CallRow;
import weft.table.CollectiveRow;
import weft.table.EndpointRow;
import weft.table.Fanout;
import weft.table.MessageKind;
import weft.table.MessageRow;
import weft.table.RowSink;

/** The last pass over a process: its rows, all but those of matched messages. */
final class Rows implements Outlet {
  /** Sums are written early past this many, as when a process opens millions of files. */
  private static final int MAX_SUMMED_SLOTS = 10_000;

  private static final List<Fanout> FANOUTS =
      List.of(Fanout.TO_OTHERS, Fanout.TO_ROOT, Fanout.TO_HIGHER);
  private static final int KIND_RMA = 1;

  private final RecordedProcess process;
  private final int endpoint;
  private final @Nullable String job;
  private final Sites sites;
  private final RowSink sink;
  private final boolean traced;
  private final List<Slot> summed = new ArrayList<>();

  Rows(RecordedProcess process, int endpoint, Endpoints endpoints, Sites sites, RowSink sink) {
    this.process = process;
    this.endpoint = endpoint;
    this.job = endpoints.jobOf(process);
    this.sites = sites;
    this.sink = sink;
    // A rank that --ranks leaves out was traced until MPI_Init told it who it is.
    Definitions.Rank rank = process.definitions().rank();
    traced = rank == null || !rank.leftOut();
  }

  @Override
  public @Nullable String site(long address) {
    return sites.name(process.definitions().moduleAt(address), address);
  }

  @Override
  public void call(Call call) {
    Slot slot = call.slot;
    if (slot.traced == null) {
      if (summed.size() == MAX_SUMMED_SLOTS) {
        writeSums();
      }
      slot.traced = new Totals();
      summed.add(slot);
    }
    slot.traced.add(call);
    if (traced) {
      sink.add(
          new CallRow(
              endpoint,
              call.thread,
              call.seq,
              known(call.parent),
              known(call.doneCall),
              call.startNs,
              call.endNs - call.startNs,
              call.count,
              slot.api.label(),
              slot.name,
              slot.site,
              known(call.bytes),
              known(call.comm),
              known(call.root),
              slot.file,
              call.unfinished));
    }
  }

  @Override
  public void totals(Slot slot, Totals totals) {
    sink.add(totals.row(endpoint, slot, false));
  }

  @Override
  public void traffic(Effect effect, long timeNs, long count, @Nullable Call call) {
    Long seq = call == null ? null : call.seq;
    if (effect.type() == Records.FANOUT && effect.comm() != Records.NONE) {
      Records.require(effect.tag() >= 0 && effect.tag() < FANOUTS.size());
      String pattern = FANOUTS.get(effect.tag()).label();
      sink.add(
          new CollectiveRow(
              endpoint,
              seq,
              timeNs,
              count,
              effect.comm(),
              pattern,
              known(effect.peer()),
              effect.bytes()));
    } else if (effect.type() != Records.FANOUT && effect.peer() != Records.NONE) {
      boolean fetched = effect.type() == Records.FROM_PEER;
      sink.add(
          new MessageRow(
              fetched ? effect.peer() : endpoint,
              fetched ? endpoint : effect.peer(),
              timeNs,
              null,
              count,
              effect.bytes(),
              null,
              effect.comm(),
              kind(effect).label(),
              MessageRow.LOGICAL,
              fetched ? null : seq,
              null,
              fetched ? seq : null,
              null));
    }
  }

  @Override
  public void finish(long startNs, long endNs, @Nullable String stoppedIn) {
    writeSums();
    Definitions about = process.definitions();
    Definitions.Rank rank = about.rank();
    sink.add(
        new EndpointRow(
            endpoint,
            job,
            rank == null ? null : rank.rank(),
            about.host(),
            null,
            about.pid(),
            about.program(),
            startNs,
            endNs,
            process.finished(),
            stoppedIn));
  }

  private void writeSums() {
    for (Slot slot : summed) {
      if (slot.traced != null) {
        sink.add(slot.traced.row(endpoint, slot, traced));
        slot.traced = null;
      }
    }
    summed.clear();
  }

  private static MessageKind kind(Effect effect) {
    if (effect.type() == Records.SEND) {
      return MessageKind.P2P;
    }
    return effect.tag() == KIND_RMA ? MessageKind.RMA : MessageKind.COLLECTIVE;
  }

  private static @Nullable Long known(long value) {
    return value < 0 ? null : value;
  }

  private static @Nullable Integer known(int value) {
    return value < 0 ? null : value;
  }
}
