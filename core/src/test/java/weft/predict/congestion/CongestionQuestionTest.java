package weft.predict.congestion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.learn.Evaluation;
import weft.learn.Examples;
import weft.learn.ModelFile;
import weft.learn.Scores;
import weft.predict.Question;
import weft.predict.Risk;
import weft.run.Dataset;
import weft.run.TestRuns;
import weft.table.EventRow;
import weft.table.JobRow;
import weft.table.Row;

/** Jobs run one after another, with no hosts; a throttle of the whole machine hits those of oak. */
class CongestionQuestionTest {
  private static final long HOUR_NS = 3_600_000_000_000L;
  private static final long FIRST_NS = 1_740_000_000_000_000_000L;
  private static final int JOBS = 1000;
  private static final List<Row> QUEUED =
      List.of(
          new JobRow("calm", "ada", "elm", FIRST_NS, null, null, "PENDING", 4),
          new JobRow("loud", "ada", "oak", FIRST_NS, null, null, "PENDING", 4),
          new JobRow("gone", "ada", "oak", FIRST_NS, null, null, "CANCELLED", 4));

  private static Question question;
  private static ModelFile model;

  @TempDir Path folder;

  @BeforeAll
  static void train(@TempDir Path shared) {
    List<Row> rows = history();
    rows.add(new JobRow("old", "ada", "oak", null, HOUR_NS, 2 * HOUR_NS, "COMPLETED", 4));
    rows.add(new JobRow("open", "ada", "oak", null, FIRST_NS, null, "RUNNING", 4));
    try (Dataset data = TestRuns.open(shared, rows)) {
      question = CongestionQuestion.of(data, Label.THROTTLE, true);
    }
    question.train().write(shared.resolve("saved.model"));
    model = ModelFile.read(shared.resolve("saved.model"));
  }

  @Test
  void learnsFromTheJobsThatEndedWithinTheLogs() {
    Scores scores = Evaluation.of(question.examples(), question.split()).scores();

    assertThat(scores.testRows()).isEqualTo(JOBS * 3 / 10);
    assertThat(scores.accuracy()).isEqualTo(1);
    assertThat(question.warnings()).singleElement().asString().startsWith("left out 1 job");
  }

  @Test
  void fallsToChanceWithShuffledLabels() {
    List<Boolean> labels = new ArrayList<>();
    IntStream.range(0, JOBS).forEach(row -> labels.add(question.examples().labels().get(row)));
    Collections.shuffle(labels, new Random(1));

    Evaluation shuffled =
        Evaluation.of(Examples.of(question.examples().features(), labels::get), question.split());

    Scores scores = shuffled.scores();
    assertThat(scores.prAuc())
        .isCloseTo((double) scores.testPositives() / scores.testRows(), within(0.07));
    assertThat(scores.balancedAccuracy()).isCloseTo(0.5, within(0.07));
    assertThat(shuffled.beatsBaselines()).isFalse();
  }

  @Test
  void ranksQueuedJobsWithTheirHistory() {
    List<Row> rows = history();
    rows.addAll(QUEUED);

    assertLoudFirst(apply(rows), "no hosts yet");
  }

  @Test
  void ranksAQueueThatComesAlone() {
    assertLoudFirst(apply(QUEUED), "application, user and size alone");
  }

  @Test
  void answersForStartedJobsIfNoneIsQueued() {
    JobRisks answers = apply(history());

    assertThat(answers.risks()).hasSize(JOBS);
    assertThat(answers.risks().stream().filter(risk -> risk.probability() > 0.5))
        .hasSize(question.examples().labels().cardinality());
    assertThat(answers.notes()).singleElement().asString().startsWith("no job is queued");
  }

  @Test
  void joinsByTimeIfNoEventCanBeTiedToAJob() {
    try (Dataset data = TestRuns.open(folder, history("leaf01"))) {
      Question byTime = CongestionQuestion.of(data, Label.THROTTLE, false);

      assertThat(byTime.examples().labels()).isEqualTo(question.examples().labels());
      assertThat(byTime.label()).contains("anywhere");
      assertThat(byTime.warnings()).singleElement().asString().contains("host lists");
    }
  }

  @Test
  void namesTheTypesThatAreThere() {
    try (Dataset data = TestRuns.open(folder, history())) {
      assertThatThrownBy(() -> CongestionQuestion.of(data, Label.CONGESTION, false))
          .hasMessageContaining("no congestion event, only throttle");
    }
  }

  private JobRisks apply(List<Row> rows) {
    try (Dataset data = TestRuns.open(folder, rows)) {
      return JobRisks.of(model, data);
    }
  }

  private static void assertLoudFirst(JobRisks answers, String note) {
    assertThat(answers.risks()).extracting(Risk::id).containsExactly("loud", "calm");
    assertThat(answers.risks().get(0).probability()).isGreaterThan(0.9);
    assertThat(answers.risks().get(1).probability()).isLessThan(0.1);
    assertThat(answers.notes()).singleElement().asString().contains(note, "PR-AUC");
  }

  private static List<Row> history() {
    return history(null);
  }

  private static List<Row> history(@Nullable String node) {
    Random random = new Random(1);
    List<Row> rows = new ArrayList<>();
    for (int job = 0; job < JOBS; job++) {
      long startNs = FIRST_NS + job * HOUR_NS;
      String app = List.of("oak", "elm", "fir").get(random.nextInt(3));
      rows.add(
          new JobRow(
              "j" + job,
              "ada",
              app,
              startNs - HOUR_NS,
              startNs,
              startNs + HOUR_NS,
              "COMPLETED",
              4));
      if (app.equals("oak")) {
        rows.add(
            new EventRow(
                startNs + HOUR_NS / 2,
                node,
                null,
                "throttle",
                null,
                1,
                null,
                null,
                null,
                null,
                null,
                false));
      }
    }
    return rows;
  }
}
