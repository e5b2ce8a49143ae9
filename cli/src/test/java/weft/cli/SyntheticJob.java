package weft.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import weft.run.RunWriter;
import weft.table.EndpointRow;
import weft.table.MessageRow;
import weft.table.ProfileRow;
import weft.table.RowSink;

/**
 * A made-up job of four ranks on two hosts, killed after 4 s while all but rank 2 were in a
 * barrier. In second r, rank r sent 100 bytes to the next rank, which took half a second.
 */
final class SyntheticJob {
  private static final long SECOND = 1_000_000_000L;

  /** 2001-09-09T01:46:40Z. */
  private static final long START = 1_000_000_000L * SECOND;

  private static final int RANKS = 4;

  private SyntheticJob() {}

  static Path write(Path run, String... warnings) {
    List<String> command = List.of("mpirun", "./app", "two words");
    try (RunWriter writer = RunWriter.create(run, command, Map.of("mode", "trace"), false)) {
      writer.addSource("synthetic", List.of("a.raw"), "", SyntheticJob::addRanks);
      List.of(warnings).forEach(writer::warn);
      writer.commit();
    }
    return run;
  }

  private static void addRanks(RowSink sink) {
    long end = START + RANKS * SECOND;
    long half = SECOND / 2;
    for (int r = 0; r < RANKS; r++) {
      String call = r == 2 ? null : "MPI_Barrier";
      sink.add(new EndpointRow(r, "1", r, "n" + r / 2, null, r, "app", START, end, false, call));
      sink.add(
          new ProfileRow(
              r,
              START,
              end,
              "mpi",
              "MPI_Send",
              "a.c",
              null,
              1,
              half,
              half,
              half,
              100L,
              false,
              true));
      long sent = START + r * SECOND;
      int next = (r + 1) % RANKS;
      sink.add(new MessageRow(r, next, sent, sent, 1, 100, 0, 0, "p2p", "logical", 0L, 0L, 0L, 0L));
    }
  }
}
