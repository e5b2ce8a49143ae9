package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Each kind of MPI call gives the traffic that the standard describes. */
class RecordedTrafficTest {
  /** Tags 1 to 20 once, 21 and 22 three times, and 31; each with 8 bytes for each unit of tag. */
  private static final String FROM_0_TO_1 = "0,1,27," + 8 * (210 + 3 * 43 + 31);

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void matchesEveryFormOfSendToItsReceive(Mpi mpi) {
    Recorded job = Recorded.job(folder, mpi.launch(2), mpi.build("requests.c")).succeeded();

    assertThat(job.matrix()).containsExactly("0,0,1,240", FROM_0_TO_1, "1,1,1,240");
    assertThat(
            job.sql(
                """
                SELECT string_agg(DISTINCT tag::TEXT, ' ' ORDER BY tag::TEXT), post.name, done.name
                FROM messages m
                JOIN calls post ON post.endpoint = dst AND post.seq = recv_post_call
                JOIN calls done ON done.endpoint = dst AND done.seq = recv_done_call
                WHERE m.bytes = 8 * tag AND recv_ns = done.start_ns + done.duration_ns
                GROUP BY post.name, done.name
                """))
        .containsExactlyInAnyOrder(
            "1,MPI_Irecv,MPI_Test",
            "2 3,MPI_Irecv,MPI_Wait",
            "4 5,MPI_Irecv,MPI_Waitany",
            "6 7,MPI_Irecv,MPI_Waitsome",
            "8 9,MPI_Irecv,MPI_Testall",
            "10 11,MPI_Irecv,MPI_Testany",
            "12 13,MPI_Irecv,MPI_Testsome",
            "14 18 19 20,MPI_Recv,MPI_Recv",
            "17,MPI_Irecv,MPI_Request_free",
            "15,MPI_Mprobe,MPI_Mrecv",
            "16,MPI_Improbe,MPI_Wait",
            "21 22,MPI_Start,MPI_Wait",
            "30,MPI_Sendrecv,MPI_Sendrecv",
            "31,MPI_Sendrecv_replace,MPI_Sendrecv_replace");
    assertThat(job.sql("SELECT tag FROM messages WHERE send_done_call IS NULL"))
        .containsExactly("20");
    assertThat(job.sql("SELECT count(*) FROM calls WHERE name = 'MPI_Irecv' AND done_call > seq"))
        .containsExactly("15");
    assertReceivedBytes(job);
  }

  @ParameterizedTest
  @EnumSource
  void aProfileCreditsTheSameBytes(Mpi mpi) {
    Recorded job = Recorded.job(folder, "--mode=profile", mpi.launch(2), mpi.build("requests.c"));

    assertThat(job.succeeded().matrix()).containsExactly("0,0,1,240", FROM_0_TO_1, "1,1,1,240");
    assertReceivedBytes(job);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          barrier        |
          scatter        | 1,0,1,8 1,2,1,8
          reduce         | 0,2,1,12 1,2,1,12
          scan           | 0,1,1,4 0,2,1,4 1,2,1,4
          ialltoall      | 0,1,1,8 0,2,1,8 1,0,1,8 1,2,1,8 2,0,1,8 2,1,1,8
          gatherv        | 0,2,1,4
          scatterv       | 0,2,1,12
          allgatherv     | 0,1,1,4 0,2,1,4 2,0,1,12 2,1,1,12
          alltoallv      | 0,2,1,12 1,0,1,4 1,2,1,12 2,0,1,4
          reduce_scatter | 0,2,1,12 1,0,1,4 1,2,1,12 2,0,1,4
          neighbor       | 0,1,1,8 1,0,1,8 1,2,1,8 2,1,1,8
          intercomm      | 1,0,1,16 1,2,1,16 2,1,1,4
          rma            | 0,1,1,20 1,2,1,8 2,0,1,12
          """)
  void givesTheLogicalTrafficOf(String call, String pairs) throws IOException {
    List<String> expected = pairs == null ? List.of() : Stream.of(pairs.split(" ", -1)).toList();
    for (Mpi mpi : Mpi.values()) {
      Path own = Files.createDirectory(folder.resolve(mpi.name()));
      Recorded job = Recorded.job(own, mpi.launch(3), mpi.build("collectives.c"), call).succeeded();

      assertThat(job.matrix()).as(mpi.name()).isEqualTo(expected);
    }
  }

  private static void assertReceivedBytes(Recorded job) {
    assertThat(job.mpiTally())
        .contains(
            "MPI_Irecv,15," + 8 * (91 + 17),
            "MPI_Mprobe,1,",
            "MPI_Mrecv,1,120",
            "MPI_Imrecv,1,128",
            "MPI_Start,6," + 8 * 3 * 43,
            "MPI_Startall,3," + 8 * 3 * 43,
            "MPI_Sendrecv,2,960");
  }
}
