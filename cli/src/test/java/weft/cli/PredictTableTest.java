package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.cli.Commands.weft;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** On 200 synthetic runs, one a day, which are slow if they are of fft and have many nodes. */
class PredictTableTest {
  private static final List<String> BY_DAY =
      List.of("--features", "app,nodes", "--time", "day", "--format", "json");
  private static final List<String> SCORES =
      List.of(
          "accuracy",
          "balanced_accuracy",
          "precision",
          "recall",
          "f1",
          "pr_auc",
          "test_rows",
          "test_positives");

  @TempDir static Path folder;
  private static Path runs;
  private static Path model;
  private static String text;
  private static int lateSlowRuns;
  private static JsonNode clean;

  @BeforeAll
  static void train() throws IOException {
    Random random = new Random(3);
    StringBuilder rows = new StringBuilder("job,day,app,nodes,slowdown,slow\n");
    for (int run = 199; run >= 0; run--) {
      String app = random.nextBoolean() ? "fft" : "md";
      int nodes = 4 << random.nextInt(6);
      boolean slow = app.equals("fft") && nodes > 16;
      lateSlowRuns += slow && run >= 140 ? 1 : 0;
      LocalDate day = LocalDate.of(2025, 1, 1).plusDays(run);
      rows.append("j%s,%s,%s,%s,%s\n".formatted(run, day, app, nodes, slow ? "1.5,yes" : "1.1,no"));
    }
    text = rows.toString();
    runs = Files.writeString(folder.resolve("runs.csv"), text);
    model = folder.resolve("slow.model");
    clean = json(weft("predict", "train", runs, "--label", "slow", BY_DAY, "-o", model));
  }

  @Test
  void scoresTheLatestRowsBesideBothBaselinesAndSaysThatALookupDoesAsWell() {
    assertThat(clean.get("test_rows").asInt()).isEqualTo(60);
    assertThat(clean.get("test_positives").asInt()).isEqualTo(lateSlowRuns);
    assertThat(clean.get("accuracy").asDouble()).isOne();
    assertThat(clean.at("/baselines/majority/accuracy").asDouble())
        .isEqualTo((60 - lateSlowRuns) / 60.0);
    for (String place : List.of("", "/baselines/majority", "/baselines/lookup")) {
      assertThat(clean.at(place).fieldNames()).toIterable().containsAll(SCORES);
    }
    assertThat(clean.get("verdict").asText()).contains("no better than a baseline, the lookup");
  }

  @Test
  void readsASpreadsheetsCompressedExportAsTheCleanFile() throws IOException {
    String saved =
        "\ufeffRuns of 2025;;\r\n\r\n"
            + text.replace(',', ';')
                .replace('.', ',')
                .replaceAll("(\\d{4})-(\\d\\d)-(\\d\\d)", "$3/$2/$1")
                .replace("job;day;app;nodes;slowdown", "Job;Day;app;nodes;Slow down (x)")
                .replace("\n", "\r\n;;;;;\r\n")
            + "Total;;;8000\r\n";
    Path file = folder.resolve("export.csv.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write(saved.getBytes(StandardCharsets.UTF_8));
    }

    Outcome outcome = weft("predict", "train", file, "--label", "slowdown >= 1.2", BY_DAY);

    for (String key : List.of("baselines", "features", "pr_auc", "train_rows")) {
      assertThat(json(outcome).get(key)).isEqualTo(clean.get(key));
    }
    assertThat(outcome.err()).containsOnlyOnce("export.csv.gz").contains("skipped 1 row");
  }

  @Test
  void testsEveryChosenRowInFoldsAndWarnsOfAFeatureThatGivesTheLabelAway() {
    Outcome outcome =
        weft(
            List.of("predict", "train", runs, "--label", "slow", "--features", "slowdown"),
            List.of("--where", "day < '2025-04-11' -- 100 days", "--format", "csv"));

    assertThat(outcome.csv())
        .map(row -> row.get("predictor") + " " + row.get("test_rows"))
        .containsExactly("model 100", "majority 100", "lookup 100");
    assertThat(outcome.err()).contains("warning: slowdown alone gives the label away");
  }

  @Test
  void answersForNewRowsInTheirOrderWithUnseenAndMissingValues() throws IOException {
    Path queue =
        Files.writeString(
            folder.resolve("queue.csv"), "Nodes,job,app\n8,a,fft\n512,b,FFT\n64,=c,new\nNA,d,md\n");

    Outcome outcome = weft("predict", "apply", model, queue, "--format", "csv");

    List<Map<String, String>> rows = outcome.csv();
    assertThat(outcome.out()).startsWith("id,probability,reasons\n");
    assertThat(rows).map(row -> row.get("id")).containsExactly("a", "b", "'=c", "d");
    assertThat(List.of(0, 1, 3))
        .map(row -> Double.parseDouble(rows.get(row).get("probability")) > 0.5)
        .containsExactly(false, true, false);
    assertThat(rows.get(1).get("reasons")).contains("app=fft (+", "nodes=512 (+");
    assertThat(outcome.err()).hasLineCount(1).contains("line 4: the model knows no app 'new'");
  }

  @Test
  void namesTheColumnThatNewRowsLack() throws IOException {
    Path queue = Files.writeString(folder.resolve("apps.csv"), "app\nfft\n");

    assertThat(weft("predict", "apply", model, queue).err()).contains("no column 'nodes'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          slowdown | app | | line 2: --label slowdown is '1.
          slowdwn > 1 | app | | no column 'slowdwn' (for --label); its columns are job, day
          app = "fft" | nodes | | 'single quotes'
          slow | app,size,user | | no column 'size', 'user' (for --features)
          slow | app | --time=app | line 2: --time app is
          slow | app | --where=nodes > 999 | no row of
          nodes > 0 | app | | the label is true for all 200 rows
          nodes > | app | | syntax error
          unnest([1, 0]) | app | | one value for each row
          (SELECT count(*) FROM read_csv('DIR/runs.csv')) > nodes | app | | disabled
          1) AS value FROM t; COPY t TO 'DIR/copy.csv'; SELECT (1 | app | | single SELECT
          """)
  void refusesInOneLineThatNamesTheCause(String label, String features, String more, String cause) {
    Outcome outcome =
        weft(
            List.of("predict", "train", runs, "--features", features),
            List.of("--label", label.replace("DIR", folder.toString())),
            more == null ? List.of() : List.of(more));

    assertThat(outcome.status()).isOne();
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).hasLineCount(1).contains(cause);
    assertThat(folder.resolve("copy.csv")).doesNotExist();
  }

  private static JsonNode json(Outcome outcome) {
    return JsonLines.parse(outcome.succeeded().out());
  }
}
