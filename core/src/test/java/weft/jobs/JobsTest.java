package weft.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.run.Dataset;

/** On synthetic dumps of job_stats, in the layouts of three generations of Lustre. */
class JobsTest {
  private static final long ZERO_S = 1_750_154_400;
  private static final long MINUTE_NS = 60_000_000_000L;
  private static final String OLDEST =
      """
      - job_id:          %s
        snapshot_time:   %d
        read:            { samples: 1, unit: bytes, min: 4096, max: 4096, sum: 4096 }
        write:           { samples: %d, unit: bytes, min: 600, max: 600, sum: %d }
        punch:           { samples: 3, unit:  reqs }
      """;
  private static final String OLD =
      OLDEST.replace("read: ", "read_bytes:").replace("write: ", "write_bytes:");
  private static final String NEW =
      """
      - job_id:          "%s"
        snapshot_time:   %d.000000000 secs.nsecs
        start_time:      1750150000.057286226 secs.nsecs
        elapsed_time:    12.5 secs.nsecs
        read_bytes:      { samples: 1, unit: bytes, min: 4096, max: 4096, sum: 4096, sumsq: 16777216, hist: { 4K: 1 } }
        write_bytes:     { samples: %d, unit: bytes, min: 600, max: 600, sum: %d, sumsq: 18446744073709551615 }
        read:            { samples: 1, unit: usecs, min: 9, max: 9, sum: 9, sumsq: 81 }
        write:           { samples: 7, unit: usecs, min: 9, max: 9, sum: 63, sumsq: 567 }
        punch:           { samples: 3, unit: usecs, min: 1, max: 1, sum: 3, sumsq: 3 }
      """;

  @TempDir Path folder;

  @Test
  void sumsALoneDumpOverTargetsAndHosts() throws IOException {
    write(
        "dump",
        list(0, entry(OLDEST, "7:500:n1", 0, 1) + entry(OLDEST, "7:500:n2", 0, 2))
            + list(1, entry(OLD, "7", 0, 3) + entry(OLD, "kworker/86:1.0", 0, 9))
            + list(2, entry(NEW, "7.n1", 0, 4)).replaceAll("(?m)^", "oss2: "));

    assertThat(io())
        .containsOnlyKeys("7", "kworker/86:1.0")
        .containsEntry("7", new JobIo(4, 16_384, 10, 6000, 12, null, null, null, null, null));
  }

  @Test
  void findsBurstsInTheDifferencesOfDumps() throws IOException {
    int[] writes = {0, 100, 101, 102, 202, 202};
    for (int minute = 0; minute < writes.length; minute++) {
      String entry = entry(NEW, "7", minute, writes[minute]);
      write("dump" + (9 - minute), list(0, entry) + list(1, entry));
    }
    write("jobs.csv", "job,start,end\n7.server,1750154400,1750158000\n8,1750154400,1750158000\n");

    JobIo expected =
        new JobIo(2, 8192, 404, 242_400, 6, 2L, 2000.0, 120_000L, MINUTE_NS, 3 * MINUTE_NS);
    assertThat(io()).hasSize(2).containsEntry("7.server", expected).containsEntry("8", null);
  }

  @Test
  void seesAPauseInWhichLustresClockStandsStillAndARestartFromZero() throws IOException {
    String paused = list(0, entry(OLD, "7", 1, 100));
    write(
        "dumps",
        list(0, entry(OLD, "7", 0, 0))
            + paused.repeat(3)
            + "Tue Jun 17 10:04:00 UTC 2025\n"
            + list(0, entry(OLD, "7", 4, 50)));

    assertThat(io())
        .containsEntry(
            "7", new JobIo(2, 8192, 150, 90_000, 6, 2L, 1000.0, 47_048L, MINUTE_NS, 3 * MINUTE_NS));
  }

  @Test
  void leavesOutAnEntryThatIsCutOffAndSaysWhatItAssumes() throws IOException {
    String last = entry(OLD, "7", 2, 300);
    write(
        "dumps",
        "job_stats:\n"
            + entry(OLD, "7", 0, 100)
            + "job_stats:\n"
            + entry(OLD, "7", 1, 200)
            + "job_stats:\n"
            + last.substring(0, last.indexOf("180000") + 2));

    try (Dataset data = Dataset.open(folder)) {
      List<Jobs.Listed> jobs = new ArrayList<>();
      Jobs.of(data).forEach(jobs::add);
      assertThat(jobs).extracting("io.writes").containsExactly(200L);
      assertThat(String.join("\n", data.warnings()))
          .contains("taken for dumps of one", "skipped 1 line");
    }
  }

  private Map<String, @Nullable JobIo> io() {
    Map<String, @Nullable JobIo> io = new HashMap<>();
    try (Dataset data = Dataset.open(folder)) {
      assertThat(data.warnings()).isEmpty();
      Jobs.of(data).forEach(row -> io.put(row.job().job(), row.io()));
    }
    return io;
  }

  private static String list(int target, String entries) {
    return "obdfilter.scratch-OST000" + target + ".job_stats=\njob_stats:\n" + entries;
  }

  private static String entry(String layout, String job, int minute, int writes) {
    return layout.formatted(job, ZERO_S + 60L * minute, writes, 600L * writes);
  }

  private void write(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text);
  }
}
