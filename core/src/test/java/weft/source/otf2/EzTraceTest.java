package weft.source.otf2;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.source.ReadRows;
import weft.table.CallRow;
import weft.table.MessageRow;
import weft.table.ProfileRow;

/** A real trace of {@code ring.c}, against the counts in that program. */
class EzTraceTest {
  private static final Path RING = Path.of("src/test/resources/otf2/ring_trace/eztrace_log.otf2");

  @TempDir Path scratch;

  @ParameterizedTest
  @CsvSource({
    "mpi, MPI_Isend, 20, 20000",
    "mpi, MPI_Waitall, 20, 0",
    "mpi, MPI_Send, 3, 600",
    "mpi, MPI_Recv, 3, 600",
    "mpi, MPI_Bcast, 4, 256",
    "mpi, MPI_Reduce, 4, 128",
    "mpi, MPI_Allreduce, 4, 96",
    "mpi, MPI_Alltoall, 4, 640",
    "posix, write, 2, 8192"
  })
  void talliesTheProgramsCalls(String api, String name, long calls, long bytes) {
    List<ProfileRow> rows = TestTrace.read(RING, scratch).profile(api, name);

    assertThat(rows.stream().mapToLong(ProfileRow::calls).sum()).isEqualTo(calls);
    assertThat(rows.stream().mapToLong(row -> Objects.requireNonNullElse(row.bytes(), 0L)).sum())
        .isEqualTo(bytes);
  }

  @Test
  void findsTheProgramsMessagesAndSaysWhatTheTraceLacks() {
    ReadRows rows = TestTrace.read(RING, scratch);

    Map<String, Long> bytes = new HashMap<>();
    rows.all(MessageRow.class)
        .forEach(m -> bytes.merge(m.src() + ">" + m.dst(), m.bytes(), Long::sum));
    assertThat(bytes)
        .isEqualTo(Map.of("0>1", 5000L, "1>2", 5000L, "2>3", 5000L, "3>0", 5000L, "0>2", 600L));
    assertThat(rows.warnings).singleElement().asString().contains("20 non-blocking receives");
  }

  /** In the trace, the ranks leave the barrier up to 217 ms apart. */
  @Test
  void alignsTheRanksClocks() {
    List<CallRow> barrier =
        TestTrace.read(RING, scratch).all(CallRow.class).stream()
            .filter(call -> call.name().equals("MPI_Barrier"))
            .toList();

    long lastInNs = barrier.stream().mapToLong(CallRow::startNs).max().orElseThrow();
    assertThat(barrier).hasSize(4).allMatch(call -> call.startNs() + call.durationNs() >= lastInNs);
  }
}
