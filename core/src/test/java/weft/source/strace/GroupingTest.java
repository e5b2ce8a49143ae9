package weft.source.strace;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GroupingTest {
  @TempDir Path folder;

  /** Each file is NAME:START, and runs for five seconds. */
  @ParameterizedTest
  @CsvSource({
    "rank0.strace:10 rank1.strace:20, 2",
    "trace.0:10 trace.1:11 trace.2:10, 3",
    "node1.812.log:10 node2.77.log:11, 2",
    "trace.812:10 trace.815:11, 2",
    "job1.rank0:10 job1.rank1:10 job2.rank0:10, 2 1",
    "rank0.812:10 rank1.813:10 rank0.900:20 rank1.901:20, 2 2",
    "cat.strace:10 ls.strace:10, 1 1",
    "run0.strace:10 run1.strace:20, 1 1",
    "trace.812:10 trace.900:20, 1 1"
  })
  void takesTracesForRanksOnlyIfTheyAreOfOneJob(String files, String sizes) throws IOException {
    for (String file : files.split(" ", -1)) {
      String[] parts = file.split(":", -1);
      long start = 1_700_000_000 + Long.parseLong(parts[1]);
      Files.writeString(
          folder.resolve(parts[0]),
          "%d.0 execve(\"app\", [], 0) = 0\n%d.0 +++ exited with 0 +++\n"
              .formatted(start, start + 5));
    }

    assertThat(Read.folder(folder))
        .map(read -> String.valueOf(read.ranks().size()))
        .containsExactly(sizes.split(" ", -1));
  }

  @Test
  void joinsTheFilesOfAProcesssThreads() throws IOException {
    Files.writeString(
        folder.resolve("t.500"),
        "creat(\"/a\", 0600) = 3\nclone3({flags=CLONE_THREAD}, 88) = 501\nclose(3) = 0\n");
    Files.writeString(folder.resolve("t.501"), "write(3, \"ab\", 2) = 2\n");

    Read read = Read.folder(folder).get(0);
    assertThat(read.endpoints).hasSize(1);
    assertThat(read.lines()).contains("write /a [1, 2]");
  }

  @ParameterizedTest
  @Tag("reference")
  @EnabledIfEnvironmentVariable(named = "WEFT_REFERENCE_DATA", matches = ".+")
  @CsvSource({
    "scaling/p1, 1, 5",
    "scaling/p2, 2, 10",
    "scaling/p3, 3, 13",
    "scaling/p4, 4, 17",
    "scaling/p6, 6, 25",
    "ff_ttt_T_y, 2, 10",
    "launcher_f_ttt_T_y.strace, 2, 10",
    "stderr_f_tt_T_yy.strace, 1, 5"
  })
  void findsTheKnownAnswerInRealTraces(String name, int ranks, long writes) {
    List<Read> all =
        Read.folder(Path.of(System.getenv("WEFT_REFERENCE_DATA"), "models/strace", name));

    assertThat(all).hasSize(1);
    Read read = all.get(0);
    assertThat(read.ranks()).hasSize(ranks);
    assertThat(read.warnings).isEmpty();
    assertThat(read.totals().get("pread64 /scratch/run/shared.dat"))
        .containsExactly(4L * ranks, 262_144L * ranks);
    List<List<Long>> written =
        read.totals().entrySet().stream()
            .filter(entry -> entry.getKey().matches("pwrite.* /scratch/run/shared.dat"))
            .map(entry -> entry.getValue())
            .toList();
    assertThat(written.stream().mapToLong(sums -> sums.get(0)).sum()).isEqualTo(writes);
    assertThat(written.stream().mapToLong(sums -> sums.get(1)).sum()).isEqualTo(327_680L * ranks);
  }
}
