package weft.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.WeftException;

/** On synthetic jobs, which are slow with a chance of 0.9 if large and of one app, else 0.05. */
class EvaluationTest {
  private static final List<Job> JOBS = jobs();
  private static final Examples EXAMPLES = Examples.of(features(JOBS), row -> JOBS.get(row).slow);
  private static final Split BY_TIME = Split.byTime(row -> row);
  private static final Model MODEL = Model.train(EXAMPLES, BY_TIME);

  @TempDir Path folder;

  private record Job(String app, Double nodes, double noise, boolean slow) {}

  private static List<Job> jobs() {
    Random random = new Random(7);
    return Stream.generate(
            () -> {
              String app = List.of("fft", "md", "cfd").get(random.nextInt(3));
              double nodes = random.nextInt(1000);
              double chance = app.equals("fft") && nodes > 400 ? 0.9 : 0.05;
              return new Job(app, nodes, random.nextDouble(), random.nextDouble() < chance);
            })
        .limit(1500)
        .toList();
  }

  private static List<Feature> features(List<Job> jobs) {
    return List.of(
        Feature.numbers("noise", jobs, Job::noise),
        Feature.categories("app", jobs, Job::app),
        Feature.numbers("nodes", jobs, Job::nodes));
  }

  @Test
  void findsThePlantedRuleAndGivesTheSameResultAgain() {
    Evaluation evaluation = Evaluation.of(EXAMPLES, BY_TIME);

    // The rule itself is right for 0.2 * 0.9 + 0.8 * 0.95 of the jobs.
    assertThat(evaluation.scores().accuracy()).isCloseTo(0.94, within(0.03));
    assertThat(evaluation.scores().testRows()).isEqualTo(450);
    assertThat(evaluation.features().get(2).feature()).isEqualTo("noise");
    assertThat(evaluation.baselines().get(0).lead().isClear()).isTrue();
    assertThat(evaluation.baselines().get(1).columns()).containsExactly("app", "nodes");
    assertThat(evaluation.giveaways()).isEmpty();
    assertThat(Evaluation.of(EXAMPLES, BY_TIME)).isEqualTo(evaluation);
  }

  @Test
  void fallsToChanceWithShuffledLabels() {
    List<Job> shuffled = new ArrayList<>(JOBS);
    Collections.shuffle(shuffled, new Random(1));
    Examples examples = Examples.of(features(JOBS), row -> shuffled.get(row).slow);

    for (Split split : List.of(BY_TIME, Split.folds())) {
      Evaluation evaluation = Evaluation.of(examples, split);
      Scores scores = evaluation.scores();
      assertThat(scores.balancedAccuracy()).isCloseTo(0.5, within(0.03));
      assertThat(scores.prAuc())
          .isCloseTo((double) scores.testPositives() / scores.testRows(), within(0.05));
      assertThat(evaluation.beatsBaselines()).isFalse();
    }
  }

  @Test
  void choosesNothingByTheLabelsOfTestRows() {
    Examples flipped = Examples.of(features(JOBS), row -> JOBS.get(row).slow ^ (row >= 1050));

    Evaluation honest = Evaluation.of(EXAMPLES, BY_TIME);
    Evaluation wrong = Evaluation.of(flipped, BY_TIME);

    assertThat(wrong.cutoff()).isEqualTo(honest.cutoff());
    assertThat(wrong.features()).isEqualTo(honest.features());
    assertThat(wrong.scores().falsePositives()).isEqualTo(honest.scores().truePositives());
  }

  @Test
  void namesFeaturesThatGiveTheLabelAwayButNoIds() {
    List<Feature> features =
        List.of(
            Feature.numbers("speed", JOBS, job -> job.slow ? job.noise : 2 + job.noise),
            Feature.numbers("delay", JOBS, job -> job.slow ? job.noise : null),
            Feature.categories("state", JOBS, job -> job.slow ? "late" : job.app),
            Feature.categories("id", JOBS, job -> "j" + job.noise),
            Feature.numbers("nodes", JOBS, Job::nodes));

    assertThat(Giveaways.in(Examples.of(features, row -> JOBS.get(row).slow)))
        .containsExactly("speed", "delay", "state");
  }

  @Test
  void learnsARuleAboutAFewRows() {
    Feature app = new Feature.Categories("app", 1500, row -> "app" + row % 100);

    Scores scores =
        Evaluation.of(Examples.of(List.of(app), row -> row % 100 == 7), BY_TIME).scores();

    assertThat(scores.f1()).isOne();
  }

  @Test
  void refusesAPartWithOneClass() {
    assertThatThrownBy(() -> Evaluation.of(Examples.of(features(JOBS), row -> row < 9), BY_TIME))
        .hasMessageContaining("false for all 450 rows in the last 30%");
  }

  @Test
  void answersAlikeAfterSavingAlsoForUnseenAndMissingValues() {
    Path file = folder.resolve("slow.model");
    new ModelFile("table", Map.of("label", "slow"), MODEL).write(file);
    List<Feature> asked =
        features(
            List.of(
                new Job("fft", 900.0, 0.5, true),
                new Job("new", 900.0, 0.5, false),
                new Job(null, null, 0.5, false),
                new Job("fft", Double.POSITIVE_INFINITY, 0.5, true)));

    ModelFile read = ModelFile.read(file);
    List<Model.Answer> answers = read.model().answer(asked);

    assertThat(read.options()).containsEntry("label", "slow");
    assertThat(answers).isEqualTo(MODEL.answer(asked));
    assertThat(answers).map(a -> a.probability() > 0.5).containsExactly(true, false, false, true);
    assertThat(answers.get(0).reasons().toString()).startsWith("[app=fft (+").contains("nodes=900");
  }

  @Test
  void refusesAModelFileThatIsChangedCutOffOrNewer() throws IOException {
    Path file = folder.resolve("model.json");
    new ModelFile("table", Map.of(), MODEL).write(file);
    new ModelFile("table", Map.of(), MODEL).write(file);
    String text = Files.readString(file);

    Files.writeString(file, text.replace("\"left_children\":[1", "\"left_children\":[99"));
    assertThatThrownBy(() -> ModelFile.read(file)).hasMessageContaining("was changed");
    Files.writeString(file, text.substring(0, 500));
    assertThatThrownBy(() -> ModelFile.read(file)).hasMessageContaining("cut off");
    Files.writeString(file, text.replaceFirst("\"version\":1", "\"version\":2"));
    assertThatThrownBy(() -> ModelFile.read(file)).hasMessageContaining("newer Weft");
    Files.writeString(file, "{}");
    assertThatThrownBy(() -> ModelFile.read(file)).hasMessageContaining("not a model");
    assertThatThrownBy(() -> new ModelFile("table", Map.of(), MODEL).write(file))
        .hasMessageContaining("will not replace");
  }

  @Test
  void noDamagedTreeGetsPastTheReader() throws IOException {
    Path file = folder.resolve("damaged.model");
    new ModelFile("table", Map.of(), MODEL).write(file);
    byte[] whole = Files.readAllBytes(file);
    List<byte[]> trees = ModelFile.read(file).model().trees();
    Random random = new Random(3);

    for (int i = 0; i < 40; i++) {
      byte[] bytes = whole.clone();
      int at = random.nextInt(bytes.length);
      bytes[at] ^= (byte) (1 << random.nextInt(8));
      Files.write(file, i % 4 == 0 ? Arrays.copyOf(whole, at) : bytes);
      try {
        // Some changes, such as from 1E0 to 1e0, leave the content as it was.
        assertThat(ModelFile.read(file).model().trees()).containsExactlyElementsOf(trees);
      } catch (WeftException e) {
        assertThat(e).hasMessageEndingWith("was changed; train the model again");
      }
    }
  }

  @Test
  void neitherReadsNorWritesAModelPastTheLimits() throws IOException {
    Path file = folder.resolve("large.model");
    Files.writeString(file, "{\"format\":\"weft-model\"" + " ".repeat(65 << 20) + "}");
    assertThatThrownBy(() -> ModelFile.read(file)).hasMessageContaining("limits of 64 MiB");

    Path unwritten = folder.resolve("unwritten.model");
    ModelFile longKey = new ModelFile("table", Map.of("k".repeat(60_000), ""), MODEL);
    assertThatThrownBy(() -> longKey.write(unwritten)).hasMessageContaining("would be past");
    assertThat(unwritten).doesNotExist();
  }
}
