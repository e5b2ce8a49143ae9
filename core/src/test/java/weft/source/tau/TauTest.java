package weft.source.tau;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import weft.source.ReadRows;
import weft.table.EndpointRow;
import weft.table.ProfileRow;

class TauTest {
  private static final String MAIN =
      """
      "int main() C [{m.c} {5,1}-{9,1}]  " 1 3 100 1000 0 GROUP="TAU_DEFAULT"
      """;

  @TempDir Path folder;

  @Test
  void splitsCallsByCallerAndCountsNoneTwice() throws IOException {
    String timers =
        """
        "MPI_File_write_all()  " 2 2 100 600 0 GROUP="MPI"
        "write()" 3 0 800 800 0 GROUP="TAU_WRITE|TAU_IO"
        "MPI_File_write_all()   => write()" 2 0 500 500 0 GROUP="TAU_CALLPATH|TAU_IO"
        "int main() C [{m.c} {5,1}-{9,1}]   => write()" 1 0 300 300 0 GROUP="TAU_CALLPATH|TAU_IO"
        "int main() C [ <n> = <4> ]" 1 0 9 9 0 GROUP="TAU_PARAM | TAU_USER"
        """;

    assertThat(read(write("profile.0.0.0", "TIME", MAIN + timers, "")).all(ProfileRow.class))
        .extracting("api", "name", "site", "calls", "timeNs", "nested")
        .containsExactly(
            tuple("region", "int main() C", "m.c:5", 1L, 1_000_000L, false),
            tuple("mpiio", "MPI_File_write_all", null, 2L, 600_000L, false),
            tuple("posix", "write", "MPI_File_write_all", 2L, 500_000L, true),
            tuple("posix", "write", "int main() C", 1L, 300_000L, false));
  }

  @Test
  void takesBytesFromEventsButNotFromTheirRepeats() throws IOException {
    String timers =
        """
        "MPI_Bcast()" 4 0 1 1 0 GROUP="MPI"
        "MPI_File_write()" 1 0 1 1 0 GROUP="MPI"
        "MPI_File_write_at()" 1 0 1 1 0 GROUP="MPI"
        "MPI_File_read()" 1 0 1 1 0 GROUP="MPI"
        "MPI_File_read_at()" 1 0 1 1 0 GROUP="MPI"
        """;
    String events =
        """
        "Message size for broadcast" 4 4 1 2.5 34
        "[GROUP=MAX_MARKER] Message size for broadcast" 1 4 4 4 16
        "MPI-IO Bytes Written" 2 30 10 20 1000
        "MPI-IO Bytes Written : main => MPI_File_write()" 1 10 10 10 100
        "MPI-IO Bytes Written : main => MPI_File_write_at()" 1 30 30 30 900
        "MPI-IO Bytes Read" 2 4 4 4 32
        """;

    assertThat(read(write("profile.0.0.0", "TIME", timers, events)).all(ProfileRow.class))
        .filteredOn(row -> row.bytes() != null)
        .extracting("name", "bytes")
        .containsExactly(
            tuple("MPI_Bcast", 10L),
            tuple("MPI_File_write", 10L),
            tuple("MPI_File_write_at", 30L),
            tuple("read", 8L));
  }

  @Test
  void makesOneRankOfItsThreadsAndReadsOnlyTheTime() throws IOException {
    ReadRows rows =
        read(
            write("MULTI__PAPI_TOT_CYC/profile.1.0.0", "PAPI_TOT_CYC", MAIN, ""),
            write("MULTI__TIME/profile.1.0.0", "TIME", MAIN, ""),
            write("MULTI__TIME/profile.1.0.1", "TIME", MAIN.replace("1000", "400"), ""));

    assertThat(rows.all(ProfileRow.class))
        .extracting("endpoint", "timeNs")
        .containsExactly(tuple(1, 1_000_000L), tuple(1, 400_000L));
    assertThat(rows.all(EndpointRow.class))
        .extracting("rank", "host", "startNs", "endNs")
        .containsExactly(tuple(0, null, null, null), tuple(1, "a&b", 5000L, 1_005_000L));
    assertThat(String.join("\n", rows.warnings)).contains("PAPI_TOT_CYC", "no profile of rank 0");
  }

  @Test
  void countsTheTimersThatACutTookAway() throws IOException {
    Path file = write("profile.0.0.0", "TIME", MAIN + "\"f\" 1 0 22 22 0\n\"g\" 1 0 3 3 0\n", "");
    String text = Files.readString(file);
    ReadRows rows = read(Files.writeString(file, text.substring(0, text.indexOf("2 0\n"))));

    assertThat(rows.all(ProfileRow.class)).hasSize(1);
    assertThat(rows.warnings).singleElement().asString().contains("skipped 2 lines");
  }

  @Test
  @Tag("reference")
  @EnabledIfEnvironmentVariable(named = "WEFT_REFERENCE_DATA", matches = ".+")
  void addsUpToTheTimeThatARealProgramSpentInCalls() {
    Path run = Path.of(System.getenv("WEFT_REFERENCE_DATA"), "models/tau/tau-cpi-mpi");
    ReadRows rows =
        read(
            IntStream.range(0, 4)
                .mapToObj(i -> run.resolve("profile." + i + ".0.0"))
                .toArray(Path[]::new));

    // In rank 0's file, the application has 51781 us inclusive and 449 us exclusive.
    assertThat(
            rows.all(ProfileRow.class).stream()
                .filter(row -> row.endpoint() == 0 && !row.nested() && !row.api().equals("region"))
                .mapToLong(ProfileRow::timeNs)
                .sum())
        .isEqualTo((51781 - 449) * 1000L);
    assertThat(rows.warnings).isEmpty();
  }

  private static ReadRows read(Path... files) {
    return ReadRows.of(new TauFormat(), files);
  }

  private Path write(String name, String metric, String timers, String events) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    String text =
        """
        %s templated_functions_MULTI_%s
        # Name Calls Subrs Excl Incl ProfileCalls # <metadata>\
        <attribute><name>Hostname</name><value>a&amp;b</value></attribute>\
        <attribute><name>Starting Timestamp</name><value>5</value></attribute></metadata>
        %s0 aggregates
        %s userevents
        # eventname numevents max min mean sumsqr
        %s""";
    return Files.writeString(
        file,
        text.formatted(timers.lines().count(), metric, timers, events.lines().count(), events));
  }
}
