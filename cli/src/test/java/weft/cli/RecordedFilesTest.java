package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** File I/O, against what strace sees the kernel do. */
class RecordedFilesTest {
  private static final Pattern TRANSFER =
      Pattern.compile("p?(read|write)(?:v|64|v2)?\\(\\d+<([^>]+\\.dat)>.* = (\\d+)");

  @TempDir Path folder;

  @BeforeEach
  void makeTheSubfolder() throws IOException {
    Files.createDirectory(folder.resolve("sub"));
  }

  @ParameterizedTest
  @CsvSource({
    "-O0, trace",
    "-O2 -D_FORTIFY_SOURCE=2 -D_FILE_OFFSET_BITS=64, trace",
    "-O0, profile"
  })
  void bytesOfEachFileEqualStraces(String flags, String mode) throws IOException {
    Path program = Mpi.compile("cc", "files.c", (flags + " -pthread").split(" ", -1));
    List<String> truth = strace(List.of(program.toString()));

    Recorded job = Recorded.job(folder, "--mode", mode, program).succeeded();

    assertThat(truth).hasSize(706);
    assertThat(bytesByFile(job)).containsExactlyInAnyOrderElementsOf(truth);
    assertThat(job.sql("SELECT count(*) FROM endpoints WHERE NOT finished")).containsExactly("0");
  }

  @ParameterizedTest
  @EnumSource
  void bytesUnderMpiIoEqualStraces(Mpi mpi) throws IOException {
    List<String> command =
        Stream.concat(
                mpi.launch(4).stream(),
                Stream.of(mpi.build("mpicc", "exchange.c", "-O2").toString()))
            .toList();
    List<String> truth = strace(command);

    assertThat(bytesByFile(Recorded.job(folder, command).succeeded())).isEqualTo(truth).hasSize(1);
  }

  @Test
  void survivesIoInSignalHandlers() {
    Path program = Mpi.compile("cc", "files.c", "-O0", "-pthread");

    Recorded job = Recorded.job(folder, program, "interrupted").succeeded();

    assertThat(job.sql("SELECT count(*), sum(bytes) FROM calls WHERE name = 'pwrite'"))
        .containsExactly("100000,200000");
    assertThat(job.warnings()).isEmpty();
  }

  @Test
  void namesNoFunctionThatAStrippedProgramDoesNotName() {
    Path program = Mpi.compile("cc", "files.c", "-O0", "-pthread", "-s", "-rdynamic");

    assertThat(
            Recorded.job(folder, program, "interrupted")
                .sql("SELECT DISTINCT site FROM calls WHERE name = 'pwrite'"))
        .singleElement()
        .asString()
        .startsWith(program.getFileName() + "+0x");
  }

  @Test
  void takesNoNamesFromAProgramThatHasChangedSince() throws IOException {
    Path program =
        Files.copy(Mpi.compile("cc", "files.c", "-O0", "-pthread"), folder.resolve("app"));
    Outcome job = Commands.run(folder, Recorded.EXEC, "-o", "raw", "--counters=none", program);
    Files.setLastModifiedTime(program, FileTime.fromMillis(0));

    assertThat(
            Recorded.converted(folder, job.succeeded())
                .sql("SELECT site FROM calls WHERE name = 'pwrite'"))
        .singleElement()
        .asString()
        .startsWith("app+0x");
  }

  @Test
  void copesWithSmallStacksMemoryStreamsAndNoFreeDescriptor() {
    Recorded job = Recorded.job(folder, Mpi.compile("cc", "awkward.c", "-Wl,-z,now")).succeeded();

    assertThat(bytesByFile(job))
        .map(row -> row.substring(row.lastIndexOf('/') + 1))
        .containsExactlyInAnyOrder(
            "child.dat,write,3",
            "handler.dat,write,2",
            "handler.dat,read,2",
            "crowded.dat,write,30000",
            "last.dat,write,7");
    assertThat(job.sql("SELECT count(*) FROM calls WHERE site IS NULL")).containsExactly("0");
  }

  private static List<String> bytesByFile(Recorded job) {
    return job.sql(
        """
        SELECT file, if(regexp_matches(name, 'read|get|scan'), 'read', 'write'), sum(bytes)
        FROM profile WHERE api IN ('posix', 'stdio') AND file LIKE '%.dat' AND bytes > 0
        GROUP BY ALL
        """);
  }

  private List<String> strace(List<String> command) throws IOException {
    Path logs = Files.createDirectory(folder.resolve("strace"));
    Commands.run(
            folder,
            "strace",
            "-ff",
            "-y",
            "-s0",
            "--seccomp-bpf",
            "-e",
            "trace=/read|write",
            "-o",
            logs.resolve("log"),
            command)
        .succeeded();
    Map<String, Long> bytes = new TreeMap<>();
    try (Stream<Path> files = Files.list(logs)) {
      for (Path log : files.toList()) {
        for (String line : Files.readAllLines(log)) {
          Matcher call = TRANSFER.matcher(line);
          if (call.matches()) {
            bytes.merge(
                call.group(2) + "," + call.group(1), Long.valueOf(call.group(3)), Long::sum);
          }
        }
      }
    }
    return bytes.entrySet().stream().map(entry -> entry.getKey() + "," + entry.getValue()).toList();
  }
}
