package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The timeline of a real MPI job, as Perfetto's trace processor reads it. */
class RecordedTimelineTest {
  private static final String RING =
      """
      #include <mpi.h>
      int main(int argc, char **argv) {
        int rank, size, out = 0, in[2];
        MPI_Request requests[2];
        MPI_Init(&argc, &argv);
        MPI_Comm_rank(MPI_COMM_WORLD, &rank);
        MPI_Comm_size(MPI_COMM_WORLD, &size);
        for (int step = 0; step < 50; step++) {
          MPI_Irecv(&in[0], 1, MPI_INT, MPI_ANY_SOURCE, 1, MPI_COMM_WORLD, &requests[0]);
          MPI_Irecv(&in[1], 1, MPI_INT, MPI_ANY_SOURCE, 2, MPI_COMM_WORLD, &requests[1]);
          MPI_Send(&out, 1, MPI_INT, (rank + 1) % size, 1, MPI_COMM_WORLD);
          MPI_Send(&out, 1, MPI_INT, (rank + size - 1) % size, 2, MPI_COMM_WORLD);
          MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
          MPI_Sendrecv(&out, 1, MPI_INT, rank, 3, in, 1, MPI_INT, rank, 3, MPI_COMM_WORLD,
                       MPI_STATUS_IGNORE);
        }
        return MPI_Finalize();
      }
      """;
  private static final String CALLS =
      "SELECT name, count(*) FROM slice"
          + " WHERE name IN ('MPI_Irecv', 'MPI_Send', 'MPI_Sendrecv', 'MPI_Waitall') GROUP BY 1";
  private static final String ARROWS =
      """
      SELECT s.name, r.name, s.track_id = r.track_id, count(*) FROM flow
      JOIN slice s ON s.id = slice_out JOIN slice r ON r.id = slice_in GROUP BY 1, 2, 3
      """;

  @TempDir Path folder;

  @Test
  void holdsEveryCallAndMessageOfARing() throws IOException {
    Path run = folder.resolve("ring.weft");
    Path trace = folder.resolve("ring.pftrace");
    Files.writeString(folder.resolve("ring.c"), RING);
    Commands.run(folder, "mpicc.openmpi", "-g", "-o", "ring", "ring.c").succeeded();
    List<String> job = List.of("mpirun.openmpi", "-n", "3", "./ring");
    Commands.run(folder, Commands.HOME.resolve("weft"), "record", "-o", run, "--", job).succeeded();
    Outcome written = Commands.weft("timeline", run, "-o", trace).succeeded();

    var answers = TraceProcessor.query(trace, CALLS, ARROWS, TraceProcessor.COUNTS);
    assertThat(answers.get(0))
        .containsExactly("MPI_Irecv|300", "MPI_Send|300", "MPI_Sendrecv|150", "MPI_Waitall|150");
    assertThat(answers.get(1))
        .containsExactly("MPI_Send|MPI_Waitall|0|300", "MPI_Sendrecv|MPI_Sendrecv|1|150");
    // The machine's counters have no known values, but all that were written must arrive.
    String[] loaded = answers.get(2).get(0).split("\\|", -1);
    assertThat(written.err().replace(",", ""))
        .doesNotContain("warning")
        .contains("%s slices 450 arrows %s counter value".formatted(loaded[0], loaded[2]));
  }
}
