import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import weft.run.RunWriter;
import weft.table.CallRow;
import weft.table.CommunicatorRow;
import weft.table.EndpointRow;
import weft.table.MessageRow;
import weft.table.ProfileRow;
import weft.table.RowSink;

/**
 * Writes a synthetic job in which rank 1 computes half as long again as the others, and prints the
 * mean rank's wait in seconds. A step of "halo" is two receives, two sends, a wait and a reduction.
 * One of "pairs" is a single MPI_Sendrecv. Arguments: RUN halo|pairs RANKS CALLS.
 */
public class Steps {
  static final long START_NS = 1_735_689_600_000_000_000L;
  static final long WORK_NS = 200_000;
  static final long LATE_NS = 100_000;
  static final long JITTER_NS = 1_000;
  static final long CALL_NS = 200;
  static final long STEP_NS = WORK_NS + LATE_NS + 10_000;
  static final long BYTES = 32_768;
  static final List<String> HALO =
      List.of("MPI_Irecv", "MPI_Irecv", "MPI_Isend", "MPI_Isend", "MPI_Waitall", "MPI_Allreduce");

  static boolean halo;
  static int ranks;
  static long steps;

  public static void main(String[] args) {
    halo = args[1].equals("halo");
    ranks = Integer.parseInt(args[2]);
    steps = Long.parseLong(args[3]) / ranks / (halo ? HALO.size() : 1) + 1;
    try (RunWriter run = RunWriter.create(Path.of(args[0]), List.of(), Map.of(), false)) {
      run.addSource(
          "synthetic",
          List.of(),
          "",
          sink -> {
            for (int rank = 0; rank < ranks; rank++) {
              write(rank, sink);
            }
          });
      run.commit();
    }
    System.out.println(steps * LATE_NS / 1e9 * (ranks - 1) / ranks);
  }

  static void write(int rank, RowSink sink) {
    long endNs = START_NS + steps * STEP_NS;
    sink.add(
        new EndpointRow(
            rank, "1", rank, "n" + rank / 8, null, rank, "steps", START_NS, endNs, true, null));
    sink.add(new CommunicatorRow(0, rank, rank, null));
    List<String> names = halo ? HALO : List.of("MPI_Sendrecv");
    String[] sites = new String[names.size()];
    long[] sumsNs = new long[names.size()];
    Arrays.setAll(sites, call -> "step (steps.c:" + (10 + call) + ")");
    for (long step = 0; step < steps; step++) {
      long first = step * names.size();
      long atNs = computedNs(rank, step);
      for (int call = 0; call < names.size(); call++) {
        long untilNs =
            call == names.size() - 1
                ? START_NS + (step + 1) * STEP_NS
                : call == 4 ? exchangedNs(rank, step) : atNs + CALL_NS;
        Long done = halo && call < 4 ? Long.valueOf(first + 4) : null;
        Long bytes = call == 4 ? null : Long.valueOf(call == 5 ? 8 : BYTES);
        sink.add(
            new CallRow(
                rank,
                0,
                first + call,
                null,
                done,
                atNs,
                untilNs - atNs,
                1,
                "mpi",
                names.get(call),
                sites[call],
                bytes,
                0,
                null,
                null,
                false));
        sumsNs[call] += untilNs - atNs;
        atNs = untilNs;
      }
      for (int side = 0; side < (halo ? 2 : 1); side++) {
        int to = neighbour(rank, side);
        long sentNs = computedNs(rank, step) + (halo ? (2 + side) * CALL_NS : 0);
        long done = halo ? first + 4 : first;
        sink.add(
            new MessageRow(
                rank,
                to,
                sentNs,
                halo ? exchangedNs(to, step) : atNs,
                1,
                BYTES,
                side,
                0,
                "p2p",
                MessageRow.LOGICAL,
                halo ? first + 2 + side : first,
                done,
                first + side,
                done));
      }
    }
    for (int call = 0; call < names.size(); call++) {
      long bytes = call == 4 ? 0 : steps * (call == 5 ? 8 : BYTES);
      sink.add(
          new ProfileRow(
              rank,
              START_NS,
              endNs,
              "mpi",
              names.get(call),
              sites[call],
              null,
              steps,
              sumsNs[call],
              null,
              null,
              bytes,
              false,
              true));
    }
  }

  static int neighbour(int rank, int side) {
    return Math.floorMod(rank + 1 - 2 * side, ranks);
  }

  static long computedNs(int rank, long step) {
    long jitterNs = new SplittableRandom(step * ranks + rank).nextLong(JITTER_NS);
    return START_NS + step * STEP_NS + WORK_NS + (rank == 1 ? LATE_NS : 0) + jitterNs;
  }

  static long exchangedNs(int rank, long step) {
    long lastNs =
        Math.max(computedNs(neighbour(rank, 0), step), computedNs(neighbour(rank, 1), step));
    return Math.max(lastNs, computedNs(rank, step)) + 5_000;
  }
}
