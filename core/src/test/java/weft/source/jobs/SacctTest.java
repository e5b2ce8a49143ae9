package weft.source.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.source.InputFile;
import weft.source.LogHints;
import weft.table.JobRow;

class SacctTest {
  private static final String TIMES = "2025-06-17T10:00:00|2025-06-17T11:00:00";
  private static final String READ = "2025-06-17T10:00:00Z 2025-06-17T11:00:00Z";
  private static final String XDMOD =
      "7|7|c|p|q|acct|g|1|ann|2|2025-06-17T09:00:00|Unknown|"
          + TIMES
          + "|01:00:00|0:9|CANCELLED by 2|3|6|6|3000Mc|cpu=6,node=3||Partition_Limit|"
          + "b04-[09-10],b1|";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"|", ",", ";", "\t", "^|^"})
  void readsAnyDelimiterWithAndWithoutALastOne(String delimiter) {
    for (String end : List.of("\n", "|\r\n")) {
      String header = "NodeList|JobID|User|Start|End|JobName|Timelimit|AllocTRES|State" + end;
      String job =
          "a1,a01,b04-[09,10]|7|ann|" + TIMES + "|x|y|Partition_Limit|cpu=4,node=4|TIMEOUT";
      JobFile file = file((header + job + end).replace("|", delimiter));

      assertThat(file.lines())
          .containsExactly(
              "7 ann x" + delimiter + "y " + READ + " TIMEOUT 4 [a1, a01, b04-09, b04-10]");
      assertThat(file.read().warnings).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "|\n"})
  void readsXdmodsOrderWithoutAHeader(String end) {
    assertThat(file(XDMOD + "a|b" + end).lines())
        .containsExactly("7 ann a|b " + READ + " CANCELLED 3 [b04-09, b04-10, b1]");
  }

  @Test
  void readsTheAdvisedColumnsWithoutAHeaderAndSaysSo() {
    JobFile file = file("7|ann|a|b|2025-06-17T09:00:00|" + TIMES + "|01:00:00|FAILED|2|n[08-09]\n");

    assertThat(file.lines()).containsExactly("7 ann a|b " + READ + " FAILED 2 [n08, n09]");
    assertThat(file.read().warnings).singleElement().asString().contains("JobID,User,JobName");
  }

  @Test
  void readsXdmodsOrderAsASpreadsheetSavesIt() {
    String text = (XDMOD + "a").replaceAll("([^|]*,[^|]*)", "\"$1\"").replace('|', ',');

    assertThat(file(text).lines())
        .containsExactly("7 ann a " + READ + " CANCELLED 3 [b04-09, b04-10, b1]");
  }

  @Test
  void findsNamesWithPipesAndLineEndsInAnyOrderOfColumns() {
    Random random = new Random(3);
    List<String> names = List.of("a|b", "|", "a||5|b", "two\nlines", "x|y\nz|w", "plain");
    for (int trial = 0; trial < 60; trial++) {
      List<String> middle =
          new ArrayList<>(List.of("JobName", "Start", "NNodes", "WorkDir", "SubmitLine", "End"));
      Collections.shuffle(middle, random);
      middle.add(0, "JobID");
      // Next to a plain word, a pipe could belong to either.
      middle.addAll(List.of("State", "User"));
      StringBuilder text = new StringBuilder(String.join("|", middle));
      for (int id = 0; id < names.size(); id++) {
        Map<String, String> cells = new LinkedHashMap<>();
        cells.putAll(
            Map.of("JobID", "1" + id, "JobName", names.get(id), "User", "ann", "State", "FAILED"));
        cells.putAll(
            Map.of(
                "Start",
                "2025-06-17T10:00:00",
                "End",
                "2025-06-17T11:00:00",
                "NNodes",
                "2",
                "WorkDir",
                "/home/ann"));
        cells.put("SubmitLine", "sbatch --wrap 'cd x\n\n./run'");
        text.append('\n').append(String.join("|", middle.stream().map(cells::get).toList()));
      }

      assertThat(file(text.toString()).jobs())
          .as("%s", text)
          .extracting(JobRow::app)
          .isEqualTo(names);
    }
  }

  @Test
  void readsASubmitLineOfManyLinesAndPipes() {
    String script = "sbatch --wrap 'ls | wc\n# count\nseq 3 | sort'";
    for (String text :
        List.of(
            "JobID|JobName|State|SubmitLine\n1|a|FAILED|%s\n2|b|FAILED|x\n",
            "JobID|JobName|SubmitLine|State\n1|a|%s|FAILED\n2|b|x|FAILED\n")) {
      JobFile file = file(text.formatted(script));

      assertThat(file.lines()).containsExactly("1 - a - - FAILED - []", "2 - b - - FAILED - []");
      assertThat(file.read().warnings).isEmpty();
    }
  }

  @Test
  void dropsStepsAndListsTasksAndComponents() {
    StringBuilder text = new StringBuilder("JobID|State\n");
    for (String id : "1 1.batch 1.extern 1.0 2_7 2_7.0 3+0 3+0.batch 3+1 4.1+0".split(" ", -1)) {
      text.append(id).append("|COMPLETED\n");
    }

    assertThat(file(text + "2_[8-9,12-16:4%2]|PENDING\n5_[1-999999]|PENDING").jobs())
        .extracting(JobRow::job)
        .containsExactly("1", "2_7", "3+0", "3+1", "2_8", "2_9", "2_12", "2_16", "5_[1-999999]");
  }

  @Test
  void givesJobsThatNeverRanNoStartAndNoHosts() {
    String text =
        """
        JobID|Start|End|State|NNodes|NodeList
        1|None|2025-06-17T11:00:00|CANCELLED by 7|2|None assigned
        2|Unknown|Unknown|PENDING|2K|None assigned
        3|1750154400|Unknown|RUNNING|1|n1
        """;

    assertThat(file(text).lines())
        .containsExactly(
            "1 - - - 2025-06-17T11:00:00Z CANCELLED 2 []",
            "2 - - - - PENDING 2048 []",
            "3 - - 2025-06-17T10:00:00Z - RUNNING 1 [n1]");
  }

  @Test
  void placesJobsInTheHourThatComesTwice() {
    String text =
        """
        JobID|Start|End|Elapsed
        1|2025-10-26T02:50:00|2025-10-26T02:10:00|00:20:00
        2|2025-10-26T01:30:00|2025-10-26T02:30:00|02:00:00
        3|2025-10-26T02:30:00|2025-10-26T03:30:00|01:00:00
        """;
    LogHints berlin = new LogHints(ZoneId.of("Europe/Berlin"), null, null, List.of(), null);

    assertThat(file(text).with(berlin).lines())
        .containsExactly(
            "1 - - 2025-10-26T00:50:00Z 2025-10-26T01:10:00Z - - []",
            "2 - - 2025-10-25T23:30:00Z 2025-10-26T01:30:00Z - - []",
            "3 - - 2025-10-26T01:30:00Z 2025-10-26T02:30:00Z - - []");
  }

  @Test
  void readsTheDefaultTable() {
    JobFile file =
        file(
            """
            JobID           JobName      User      State        NodeList
            ------------ ---------- --------- ---------- ---------------
            7               my rün       ann CANCELLED+        n[01-02]
            7.batch           batch            CANCELLED             n01
            8                     b       bob OUT_OF_ME+ n[01-02,04-05,+
            """);

    assertThat(file.lines())
        .containsExactly(
            "7 ann my rün - - CANCELLED 2 [n01, n02]", "8 bob b - - OUT_OF_MEMORY - []");
    assertThat(file.read().warnings).singleElement().asString().contains("line 5", "give it -P");
  }

  @Test
  void readsTheQueue() {
    String text =
        """
        JOBID PARTITION     NAME  USER ST    TIME  NODES NODELIST(REASON)
            8      main   my run   ann PD    0:00     64 (ReqNodeNotAvail, Reserved for repairs)
            7      main      lmp   bob  R 1:02:03      2 n[1-2]
        """;

    assertThat(file(text).lines())
        .containsExactly("8 ann my run - - PENDING 64 []", "7 bob lmp - - RUNNING 2 [n1, n2]");
  }

  @Test
  void countsDamagedLinesAndPassesOverARepeatedHeader() {
    String header = "JobID|JobName|Start|End|State\n";
    String whole = "|a|" + TIMES + "|FAILED\n";
    JobFile file = file(header + 1 + whole + "junk\n2|a|2025\n" + header + 3 + whole + "4|a");

    assertThat(file.jobs()).extracting(JobRow::job).containsExactly("1", "3");
    assertThat(file.read().warnings).singleElement().asString().contains("skipped 3 lines");
    assertThatThrownBy(() -> file(header + "JobID|State\n").read())
        .hasMessageContaining("line 2: the columns change");
  }

  @Test
  void asksForTheHeaderOfAnUnknownOrder() {
    JobFile file = file("7|ann|COMPLETED\n");

    assertThat(file.format()).isEmpty();
    assertThat(
            new SacctFormat(LogHints.NONE, AppRules.read(null))
                .nearMiss(new InputFile(file.path())))
        .hasValueSatisfying(message -> assertThat(message).contains("--noheader"));
  }

  private JobFile file(String text) {
    return JobFile.of(folder, text);
  }
}
