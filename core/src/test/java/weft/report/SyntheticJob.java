package weft.report;

import java.nio.file.Path;
import java.util.function.UnaryOperator;
import weft.run.TestRuns;
import weft.table.CallRow;
import weft.table.CollectiveRow;
import weft.table.CommunicatorRow;
import weft.table.CounterRow;
import weft.table.EndpointRow;
import weft.table.MessageRow;
import weft.table.ProfileRow;
import weft.table.RowSink;

/**
 * A ring of ranks, eight to a host, that repeats one step of 100 ms:
 *
 * <pre>
 *   0 ms  compute, for 20 ms; rank 2 takes 70 ms
 *         MPI_Send of 1 MiB to the next rank, for 5 ms
 *         MPI_Allreduce of 8 bytes
 *  90 ms  MPI_File_write of 4 MiB, for 10 ms, with a pwrite of 8 ms inside
 * </pre>
 *
 * Each host has four Slingshot adapters that send 2 GB/s. In the second half of the run, the fabric
 * pauses the last host's last adapter for 40% of the time.
 *
 * @param naming changes the name of each host, call, site and file
 */
record SyntheticJob(int ranks, int steps, UnaryOperator<String> naming) {
  static final long START_NS = 1_766_000_000_000_000_000L;
  static final long MS = 1_000_000;
  private static final long STEP_NS = 100 * MS;
  private static final long MIB = 1 << 20;
  private static final int SLOW_RANK = 2;
  private static final int RANKS_PER_HOST = 8;
  private static final int ADAPTERS = 4;

  SyntheticJob(int ranks, int steps) {
    this(ranks, steps, UnaryOperator.identity());
  }

  private record Call(
      String api, String name, String site, long atNs, long timeNs, long bytes, String file) {}

  Path write(Path run) {
    return TestRuns.write(run, this::addTo);
  }

  void addTo(RowSink sink) {
    for (int rank = 0; rank < ranks; rank++) {
      String host = host(rank / RANKS_PER_HOST);
      sink.add(
          new EndpointRow(
              rank, "1", rank, host, null, null, "ring", START_NS, endNs(), true, null));
      sink.add(new CommunicatorRow(0, rank, rank, null));
      for (int step = 0; step < steps; step++) {
        addStep(sink, rank, step);
      }
    }
    int hosts = (ranks - 1) / RANKS_PER_HOST + 1;
    for (int adapter = 0; adapter < hosts * ADAPTERS; adapter++) {
      addAdapter(sink, adapter, adapter == hosts * ADAPTERS - 1);
    }
  }

  private void addStep(RowSink sink, int rank, int step) {
    long at = START_NS + step * STEP_NS;
    long sendNs = at + (rank == SLOW_RANK ? 70 : 20) * MS;
    long reduceNs = sendNs + 5 * MS;
    long writeNs = at + 90 * MS;
    String file = naming.apply("/scratch/ring/part-" + rank + "." + step % 25);
    Call[] calls = {
      new Call("mpi", "MPI_Send", "exchange (ring.c:31)", sendNs, 5 * MS, MIB, null),
      new Call("mpi", "MPI_Allreduce", "main (ring.c:58)", reduceNs, writeNs - reduceNs, 8, null),
      new Call("mpiio", "MPI_File_write", "save (ring.c:44)", writeNs, 10 * MS, 4 * MIB, file),
      new Call("posix", "pwrite", "libmpi.so", writeNs + MS, 8 * MS, 4 * MIB, file)
    };
    long seq = (long) step * calls.length;
    for (int i = 0; i < calls.length; i++) {
      addCall(sink, rank, seq + i, calls[i]);
    }
    int next = (rank + 1) % ranks;
    sink.add(
        new MessageRow(
            rank, next, sendNs, writeNs, 1, MIB, 0, 0, "p2p", "logical", seq, seq, null, null));
    sink.add(new CollectiveRow(rank, seq + 1, reduceNs, 1, 0, "to-others", null, 8));
  }

  private void addCall(RowSink sink, int rank, long seq, Call call) {
    boolean nested = call.api().equals("posix");
    String name = naming.apply(call.name());
    String site = naming.apply(call.site());
    long timeNs = call.timeNs();
    sink.add(
        new CallRow(
            rank,
            0,
            seq,
            nested ? seq - 1 : null,
            null,
            call.atNs(),
            timeNs,
            1,
            call.api(),
            name,
            site,
            call.bytes(),
            null,
            null,
            call.file(),
            false));
    sink.add(
        new ProfileRow(
            rank,
            call.atNs(),
            call.atNs() + timeNs,
            call.api(),
            name,
            site,
            call.file(),
            1,
            timeNs,
            timeNs,
            timeNs,
            call.bytes(),
            nested,
            true));
  }

  private void addAdapter(RowSink sink, int adapter, boolean congested) {
    String host = host(adapter / ADAPTERS);
    String device = "cxi" + adapter % ADAPTERS;
    for (int step = 0; step <= steps; step++) {
      long at = START_NS + step * STEP_NS;
      long pausedCycles = congested ? Math.max(0, step - steps / 2) * 40L * MS : 0;
      sink.add(new CounterRow(host, device, "hni_sts_tx_ok_octets", at, 2L * step * STEP_NS));
      sink.add(new CounterRow(host, device, "hni_tx_paused_1", at, pausedCycles));
      sink.add(new CounterRow(host, device, "hni_pcs_uncorrected_cw", at, 0));
    }
  }

  private String host(int number) {
    return naming.apply("nid" + (1000 + number));
  }

  private long endNs() {
    return START_NS + steps * STEP_NS;
  }
}
