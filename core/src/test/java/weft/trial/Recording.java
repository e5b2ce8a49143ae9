package weft.trial;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weft.fabric.FabricRows;
import weft.run.RunWriter;
import weft.table.Api;
import weft.table.CallRow;
import weft.table.CollectiveRow;
import weft.table.CommunicatorRow;
import weft.table.EndpointRow;
import weft.table.Fanout;
import weft.table.MessageKind;
import weft.table.MessageRow;
import weft.table.ProfileRow;
import weft.table.RowSink;

/** An execution that has ended, as the rows that a recording of it would have. */
record Recording(World world, Sampler sampler) {
  private static final long EPOCH_NS = Sampler.EPOCH_NS;

  private record Place(String name, String site, @Nullable String file) {}

  void write(Path run) {
    try (RunWriter writer =
        RunWriter.create(run, List.of("srun", "./app"), Map.of("data", "synthetic"), true)) {
      String hash = HexFormat.of().toHexDigits(new Dice(world.noiseSeed).seed()).repeat(4);
      writer.addSource("simulation", List.of("app"), hash, this::writeRows);
      writer.commit();
    }
  }

  void writeRows(RowSink sink) {
    if (world.plan.showsFabric) {
      FabricRows.write(world.machine.fabric, sink);
    }
    world.actors.stream().filter(Sampler::shows).forEach(actor -> writeActor(actor, sink));
    for (Request send : world.sends) {
      Request receive = Objects.requireNonNull(send.match);
      if (Sampler.shows(send.owner)) {
        sink.add(
            new MessageRow(
                send.owner.id,
                send.peer.id,
                EPOCH_NS + send.post.startNs,
                EPOCH_NS + receive.done.endNs,
                1,
                send.bytes,
                send.tag,
                comm(send.owner),
                MessageKind.P2P.label(),
                MessageRow.LOGICAL,
                send.post.seq,
                send.done.seq,
                receive.post.seq,
                receive.done.seq));
      }
    }
    sampler.rows.forEach(sink::add);
  }

  /** Jobs are numbered as they appear, so that a number does not tell what a neighbour is. */
  private int comm(Actor actor) {
    return actor.job == 2 && !world.plan.harmlessNeighbour ? 1 : actor.job;
  }

  private void writeActor(Actor actor, RowSink sink) {
    int comm = comm(actor);
    long startNs = EPOCH_NS + actor.startNs;
    long endNs = EPOCH_NS + actor.endNs;
    boolean mpi = actor.rank >= 0;
    sink.add(
        new EndpointRow(
            actor.id,
            mpi ? String.valueOf(4100 + comm) : null,
            mpi ? actor.rank : null,
            actor.terminal.host(),
            null,
            Sampler.pid(actor),
            comm == 0 ? "app" : "app" + comm,
            startNs,
            endNs,
            true,
            null));
    if (mpi) {
      sink.add(new CommunicatorRow(comm, actor.rank, actor.id, null));
    }
    Map<Place, List<Call>> places = new LinkedHashMap<>();
    for (Call call : actor.calls) {
      places
          .computeIfAbsent(new Place(call.name, call.site, call.file), first -> new ArrayList<>())
          .add(call);
      writeCall(actor, call, sink);
    }
    places.forEach(
        (place, calls) -> {
          LongSummaryStatistics times =
              calls.stream().mapToLong(call -> call.endNs - call.startNs).summaryStatistics();
          long bytes = calls.stream().mapToLong(call -> call.bytes == null ? 0 : call.bytes).sum();
          sink.add(
              new ProfileRow(
                  actor.id,
                  startNs,
                  endNs,
                  api(calls.get(0)),
                  place.name,
                  place.site,
                  place.file,
                  times.getCount(),
                  times.getSum(),
                  times.getMin(),
                  times.getMax(),
                  calls.get(0).bytes == null ? null : (Long) bytes,
                  false,
                  true));
        });
  }

  private void writeCall(Actor actor, Call call, RowSink sink) {
    long startNs = EPOCH_NS + call.startNs;
    boolean onComm = call.file == null && (call.collective || call.bytes != null);
    sink.add(
        new CallRow(
            actor.id,
            0,
            call.seq,
            null,
            call.done == null ? null : (Long) call.done.seq,
            startNs,
            call.endNs - call.startNs,
            1,
            api(call),
            call.name,
            call.site,
            call.bytes,
            onComm ? (Integer) comm(actor) : null,
            null,
            call.file,
            false));
    if (call.collective && call.bytes != null) {
      long each = call.bytes / (call.name.equals("MPI_Alltoall") ? world.plan.ranks : 1);
      String pattern = Fanout.TO_OTHERS.label();
      sink.add(new CollectiveRow(actor.id, call.seq, startNs, 1, 0, pattern, null, each));
    }
  }

  private static String api(Call call) {
    return (call.file == null ? Api.MPI : Api.POSIX).label();
  }
}
