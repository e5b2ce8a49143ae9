package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.cli.Commands.weft;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobsCommandTest {
  private static final String HEADER = "JobID|User|JobName|Submit|Start|End|State|NodeList\n";

  @TempDir Path folder;

  @Test
  void listsJobsByTheirStartInUtcAndReadsItsOwnOutput() throws IOException {
    Path sacct =
        write(
            "june.sacct",
            HEADER
                + """
                8|bob|=x|2025-06-17T09:00:00|Unknown|Unknown|PENDING|None assigned
                9|ann|a,b|2025-06-17T09:00:00|2025-06-17T12:00:00|2025-06-17T13:00:00|FAILED|n[1-3]
                """);
    String expected =
        """
        job,user_name,app,start,end,state,nodes
        9,ann,"a,b",2025-06-17T10:00:00Z,2025-06-17T11:00:00Z,FAILED,3
        8,bob,'=x,,,PENDING,
        """;

    assertThat(weft("jobs", sacct, "--timezone", "Europe/Berlin", "--format", "csv").out())
        .isEqualTo(expected);
    assertThat(weft("jobs", write("own.csv", expected), "--format", "csv").out())
        .isEqualTo(expected);
  }

  @Test
  void replacesAQueuedArrayByItsTasksOnTheNextNight() throws IOException {
    String ran = "|ann|a|1750150000|1750154400|1750158000|COMPLETED|n1\n";
    Path first = write("1", HEADER + "7_[1-2]|ann|a|1750150000|None|None|PENDING|None assigned\n");
    Path run = folder.resolve("site.weft");
    weft("import", first, "-o", run).succeeded();
    weft("import", write("2", HEADER + "7_1" + ran + "7_2" + ran), "--append", "-o", run)
        .succeeded();

    assertThat(weft("jobs", run, "--format", "csv").csv())
        .extracting(row -> row.get("job") + " " + row.get("state"))
        .containsExactly("7_1 COMPLETED", "7_2 COMPLETED");
  }

  @Test
  void draftsAJobOnItsOwnHostsThoughItsIdCameBack() throws IOException {
    Path old =
        write("old", HEADER + "7|ann|a|1650150000|1650154400|1650158000|FAILED|node[08-09]\n");
    Path now =
        write("now", HEADER + "7|ann|a|1750150000|1750154400|1750158000|FAILED|node[00-01]\n");
    List<String> options =
        List.of("--at=1750155000", "--servers=node30", "--fabric=fat-tree:radix=8,levels=2");

    assertThat(weft("scenario", old, now, options).succeeded().out())
        .contains("hosts = \"node[00-01]\"")
        .doesNotContain("08");
  }

  @Test
  void everyCommandSaysThatRulesLeaveARunAsItIs() throws IOException {
    Path sacct = write("1", HEADER + "7|ann|a|1750150000|1750154400|1750158000|FAILED|n1\n");
    Path run = folder.resolve("site.weft");
    weft("import", sacct, "-o", run).succeeded();
    Path apps = write("apps.toml", "vasp = 'a'");

    assertThat(weft("jobs", run, "--apps", apps).err()).containsOnlyOnce("--apps does not");
    assertThat(weft("info", run, "--apps", apps).err()).containsOnlyOnce("--apps does not");
    assertThat(weft("info", sacct, "--apps", apps).err()).isEmpty();
    assertThat(weft("import", folder, "--append", "--apps", apps, "-o", run).succeeded().err())
        .doesNotContain("--apps does not");
  }

  @Test
  void asksWhetherTheDayComesFirst() throws IOException {
    Path csv = write("jobs.csv", "job,start,end\n1,01/02/2025 10:00,01/02/2025 11:00\n");

    assertThat(weft("jobs", csv).err()).contains("jobs.csv, line 2", "--dates day-first");
    assertThat(weft("jobs", csv, "--dates", "day-first").out()).contains("2025-02-01T10:00:00Z");
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }
}
