package weft.source.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.table.JobRow;

class PbsAndSwfTest {
  private static final String RAN = " start=1750154400 end=1750158000 ";
  private static final String READ = "2025-06-17T10:00:00Z 2025-06-17T11:00:00Z";

  @TempDir Path folder;

  @Test
  void joinsTheRecordsOfEachPbsJob() {
    JobFile file =
        pbs(
            "L;license;floating license hour:0 day:0",
            "Q;1.s;queue=main",
            "S;1.s;user=ann jobname=a start=1750150000 exec_host=c9/0",
            "R;1.s;user=ann",
            "E;1.s;account=\"x user=y\" user=ann jobname=a=b"
                + RAN
                + "exec_host=c1/0*13+c02/0-3,5+c1/1 Exit_status=0",
            "D;1.s;requestor=ann@login",
            "Q;2.s;user=bob jobname=\"my run\" ctime=1750150000 Resource_List.nodect=4",
            "S;3[1].s;user=cy start=1750154400 exec_host=c3/0+c3/1",
            "E;3[].s;user=cy start=0 end=1750158000 Exit_status=0",
            "Q;4.s;queue=main",
            "D;4.s;requestor=ann@login");

    assertThat(file.lines())
        .containsExactlyInAnyOrder(
            "1.s ann a=b " + READ + " COMPLETED 2 [c1, c02]",
            "2.s bob my run - - PENDING 4 []",
            "3[1].s cy - 2025-06-17T10:00:00Z - RUNNING 1 [c3]",
            "4.s - - - 2025-06-07T12:00:00Z CANCELLED - []");
    assertThat(file.read().warnings).isEmpty();
  }

  @Test
  void tellsHowAPbsJobEnded() {
    String limit = "Resource_List.walltime=100:00:00 resources_used.walltime=";
    JobFile file =
        pbs(
            "E;1;" + RAN + "Exit_status=1",
            "E;2;" + RAN + "Exit_status=271 " + limit + "100:00:30",
            "E;3;" + RAN + "Exit_status=271 " + limit + "01:00:00",
            "E;4;start=soon",
            "E");

    assertThat(file.jobs())
        .extracting(JobRow::state)
        .containsExactly("FAILED", "TIMEOUT", "CANCELLED");
    assertThat(file.read().warnings).singleElement().asString().contains("skipped 2 lines");
  }

  @Test
  void countsSwfFromItsStartAndInNodes() {
    JobFile file =
        JobFile.of(
            folder,
            """
            ; UnixStartTime: 1750150800
            ; MaxNodes: 10
            ; MaxProcs: 40
            1 600 3000 3600 10 -1 -1 10 5400 -1 1 92605928607567 1 5 -1 -1 -1 -1
            1 600 3000 100 10 -1 -1 10 5400 -1 2 92605928607567 1 5 -1 -1 -1 -1
              2 700 -1 -1 -1 -1 -1 8 5400 -1 5 -1 1 -1 -1 -1 -1 -1 0
            3 800 1
            """);

    assertThat(file.lines())
        .containsExactly(
            "1 92605928607567 5 " + READ + " COMPLETED 3 []", "2 - - - - CANCELLED 2 []");
    assertThat(file.read().warnings).singleElement().asString().contains("1 line, in line 7");
  }

  private JobFile pbs(String... records) {
    String date = "06/07/2025 12:00:00;";
    return JobFile.of(folder, date + String.join("\n" + date, records));
  }
}
