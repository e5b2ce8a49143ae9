package weft.source.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.source.LogHints;
import weft.table.JobRow;

@SuppressWarnings("StringConcatToTextBlock") // The line ends are what is tested.
class JobsCsvTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "job,user_name,app,submit,start,end,state,nodes,hosts\n"
            + "7,ann,lmp,,2025-06-17T10:00:00Z,2025-06-17T11:00:00Z,COMPLETED,2,\"n[09-10]\"\n",
        "Jobs of June\r\n\r\nNode List;Job ID;Owner;Job Name;Start Time;End Time;Status\r\n"
            + "n09 n10;7;ann;lmp;17.06.2025 10:00;17.06.2025 11:00;completed\r\n;;\r\n",
        "id,user,name,start,elapsed,state,nodes\n7,ann,lmp,1750154400,3600,CD,\"['n09', 'n10']\"",
        "id,user,name,start,Runtime (min),state,hosts\n7,ann,lmp,1750154400,60,CD,n[09-10]",
        "id;user;name;end;Duration [h];state;hosts\n7;ann;lmp;1750158000;1,0;CD;n[09-10]",
        "id,user,name,start,elapsed,state,hosts\n7,ann,lmp,1750154400,3.6E+03,CD,n[09-10]",
        "JobID,User,JobName,Start,End,State,NodeList\n"
            + "7,ann,lmp,6/17/25 10:00,6/17/25 11:00,COMPLETED,\"n09,n10\"\n"
            + "7.0,,lmp,6/17/25 10:00,6/17/25 11:00,COMPLETED,n09\n"
      })
  void readsAJobHoweverItWasSaved(String text) {
    JobFile file = JobFile.of(folder, text);

    assertThat(file.lines())
        .containsExactly(
            "7 ann lmp 2025-06-17T10:00:00Z 2025-06-17T11:00:00Z COMPLETED 2 [n09, n10]");
    assertThat(file.read().warnings).isEmpty();
  }

  @Test
  void saysWhenADurationGivesNoEnd() {
    assertThat(JobFile.of(folder, "job,start,elapsed\n1,10,about an hour\n").read().warnings)
        .singleElement()
        .asString()
        .contains("line 2", "'about an hour'");
  }

  @Test
  void keepsTheLatestRecordOfAJobWhereverItStands() {
    String text = "job,start,end,state\n1,10,,RUNNING\n2,10,20,FAILED\n1,10,30,TIMEOUT\n2,10,,R\n";

    assertThat(JobFile.of(folder, text).jobs())
        .extracting(job -> job.job() + " " + job.state())
        .containsExactly("2 FAILED", "1 TIMEOUT");
  }

  @Test
  void restoresIdsThatWereSavedAsNumbersUnlessDigitsAreLost() {
    assertThat(
            JobFile.of(folder, "job,start,end\n100.0,1,2\n1.02E+02,1,2\n\"4,107\",1,2\n4.108,1,2\n")
                .jobs())
        .extracting(JobRow::job)
        .containsExactly("100", "102", "4107", "4108");
    assertThatThrownBy(JobFile.of(folder, "job,start,end\n1.23E+07,1,2\n")::jobs)
        .hasMessageContaining("line 2: the job id '1.23E+07' has lost");
  }

  @Test
  void trustsAHeadingThatSaysUtc() {
    LogHints tokyo = new LogHints(ZoneId.of("Asia/Tokyo"), null, null, List.of(), null);

    assertThat(
            JobFile.of(folder, "job,start_utc,End (UTC)\n1,2025-06-17 10:00,\n")
                .with(tokyo)
                .lines())
        .containsExactly("1 - - 2025-06-17T10:00:00Z - - - []");
  }

  @Test
  void keepsJobsOfTwoClustersWithOneIdApart() {
    assertThat(JobFile.of(folder, "job,cluster,start,end\n1,a,10,20\n1,b,10,20\n").jobs())
        .extracting(JobRow::job)
        .containsExactly("1", "1@b");
  }

  @Test
  void keepsEveryJobOfAnIdThatWasUsedAgain() {
    String csv =
        """
        job,user,submit,end,state
        7,ann,2025-01-05 08:00,2025-01-05 09:00,COMPLETED
        8,eve,2025-06-01 08:00,2025-06-01 09:00,FAILED
        7,bob,2025-04-01 08:00,2025-04-01 09:00,NODE_FAIL
        7,bob,2025-04-03 08:00,2025-04-03 09:00,COMPLETED
        8,dan,2025-02-01 08:00,2025-02-01 09:00,COMPLETED
        7,cat,2025-07-01 08:00,2025-07-01 09:00,TIMEOUT
        """;

    assertThat(JobFile.of(folder, csv).jobs())
        .extracting(job -> job.job() + " " + job.userName() + " " + job.state())
        .containsExactly(
            "7 ann COMPLETED",
            "8 eve FAILED",
            "7#2 bob COMPLETED",
            "8#2 dan COMPLETED",
            "7#3 cat TIMEOUT");
  }

  @Test
  void keepsAJobWhoseHostListIsAbsurd() {
    JobFile file = JobFile.of(folder, "job,start,hosts\n1,10,n[1-99999][1-99999]\n2,x,n1\n");

    assertThat(file.jobs()).extracting(JobRow::job).containsExactly("1");
    assertThat(String.join("\n", file.read().warnings))
        .contains("left out the hosts of 1 line", "more than 131072", "skipped 1 line, in line 3");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "job,nodes,time\n1,2,10.5\n2,4,5.5\n",
        "JobID,JobName,NNodes,Elapsed\n1,lmp,2,00:10:00\n2,lmp,4,00:05:00\n",
        "id,app,nodes,runtime,status\n1,lmp,2,10.5,ok\n",
        "job,submit,system,nodes,mean_s\n1,2025-06-17,a,8,0.5\n"
      })
  void leavesMeasurementsAlone(String text) {
    assertThat(JobFile.of(folder, text).format()).isEmpty();
  }

  @Test
  void mapsANameByTheFirstRuleThatFindsIt() throws IOException {
    String text = "job,name,start,end\n1,VASP_relax,1,2\n2,md-3,1,2\n3,'=other,1,2\n";
    LogHints hints = rules("[apps]\nvasp = '^vasp'\nlammps = ['^md-\\d', 'relax']\n");

    assertThat(JobFile.of(folder, text).with(hints).jobs())
        .extracting(JobRow::app)
        .containsExactly("vasp", "lammps", "=other");
  }

  @Test
  void namesTheLineOfAFaultyRule() {
    assertThatThrownBy(() -> JobFormats.with(rules("a = 'a'\nb = '*b'\n")))
        .hasMessageContaining("apps.toml, line 2: '*b' is no regular expression");
    assertThatThrownBy(() -> JobFormats.with(rules("a = ''\n")))
        .hasMessageContaining("line 1: 'a' is given no regular expression");
  }

  private LogHints rules(String toml) throws IOException {
    Path file = Files.writeString(folder.resolve("apps.toml"), toml);
    return new LogHints(null, null, null, List.of(), file);
  }
}
