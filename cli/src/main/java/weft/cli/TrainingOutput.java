package weft.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import weft.cli.output.Field;
import weft.cli.output.Format;
import weft.cli.output.JsonObject;
import weft.learn.Evaluation;
import weft.learn.Evaluation.Baseline;
import weft.learn.Evaluation.Importance;
import weft.learn.Scores;
import weft.predict.Question;
import weft.predict.Study;

/** What the commands that learn share: {@code -o}, {@code --format}, and the printed scores. */
final class TrainingOutput {
  private static final int SHOWN_FEATURES = 10;
  private static final List<Field<Line>> SCORES =
      List.of(
          score("accuracy", Scores::accuracy),
          score("balanced_accuracy", Scores::balancedAccuracy),
          score("precision", Scores::precision),
          score("recall", Scores::recall),
          score("f1", Scores::f1),
          score("pr_auc", Scores::prAuc),
          Field.count("test_rows", line -> line.scores.testRows()),
          Field.count("test_positives", line -> line.scores.testPositives()));

  @Spec private CommandSpec spec;
  @Mixin private FormatOption output;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "MODEL",
      order = 70,
      description = "Save a model of all rows, for 'weft predict apply'.")
  private @Nullable Path model;

  private record Line(String predictor, Scores scores) {}

  /** Tests the question, saves its model if asked to, and prints the result. */
  void study(Question question) {
    PrintWriter out = spec.commandLine().getOut();
    PrintWriter err = spec.commandLine().getErr();
    question.warnings().forEach(warning -> Remarks.warn(err, warning));
    Study study = Study.of(question);
    study.warnings().forEach(warning -> Remarks.warn(err, warning));
    if (model != null) {
      question.train().write(model);
    }
    switch (output.format()) {
      case TABLE -> Format.printLines(text(study), out);
      case CSV -> {
        output.print(columns(), lines(study.evaluation()));
        study.verdict().forEach(sentence -> Remarks.tell(err, sentence));
      }
      case JSON -> printJson(question, study, out);
    }
  }

  private static List<String> text(Study study) {
    Evaluation evaluation = study.evaluation();
    List<String> text = new ArrayList<>();
    text.add("Label: " + study.label());
    text.add("Split: " + study.method());
    text.add("");
    text.addAll(Format.tableLines(columns(), lines(evaluation)));
    text.add("");
    text.addAll(study.verdict());
    String cutoff =
        "The model says yes from a probability of " + rounded(evaluation.cutoff()) + ".";
    List<String> keys = evaluation.baselines().stream().flatMap(b -> b.columns().stream()).toList();
    text.add(cutoff + (keys.isEmpty() ? "" : " The lookup is by " + String.join(", ", keys) + "."));
    List<Importance> used =
        evaluation.features().stream().filter(f -> f.share() > 0).limit(SHOWN_FEATURES).toList();
    if (!used.isEmpty()) {
      text.add("");
      text.addAll(
          Format.tableLines(
              List.of(
                  Field.plain("feature", Importance::feature),
                  Field.share("importance", Importance::share)),
              used));
    }
    return text;
  }

  private static void printJson(Question question, Study study, PrintWriter out) {
    Evaluation evaluation = study.evaluation();
    JsonObject baselines = new JsonObject();
    for (Baseline each : evaluation.baselines()) {
      baselines.with(
          each.name(),
          json(each.scores())
              .with("columns", each.columns())
              .with("model_lead_low", each.lead().low())
              .with("model_lead_high", each.lead().high()));
    }
    List<String> warnings = new ArrayList<>(question.warnings());
    warnings.addAll(study.warnings());
    json(evaluation.scores())
        .with("train_rows", evaluation.trainRows())
        .with("cutoff", evaluation.cutoff())
        .with("label", study.label())
        .with("split", study.method())
        .with("baselines", baselines)
        .with("beats_baselines", evaluation.beatsBaselines())
        .with("verdict", String.join(" ", study.verdict()))
        .with("warnings", warnings)
        .printWith(
            "features",
            evaluation.features().stream()
                .map(
                    f ->
                        new JsonObject()
                            .with("feature", f.feature())
                            .with("importance", f.share())),
            out);
  }

  private static JsonObject json(Scores scores) {
    JsonObject object = new JsonObject();
    SCORES.forEach(field -> object.with(field.name(), field.value().apply(new Line("", scores))));
    return object;
  }

  private static List<Field<Line>> columns() {
    List<Field<Line>> columns = new ArrayList<>(SCORES);
    columns.add(0, Field.plain("predictor", Line::predictor));
    return columns;
  }

  private static List<Line> lines(Evaluation evaluation) {
    List<Line> lines = new ArrayList<>(List.of(new Line("model", evaluation.scores())));
    evaluation.baselines().forEach(each -> lines.add(new Line(each.name(), each.scores())));
    return lines;
  }

  private static Field<Line> score(String name, ToDoubleFunction<Scores> value) {
    return Field.number(name, line -> value.applyAsDouble(line.scores), TrainingOutput::rounded);
  }

  static String rounded(double score) {
    return String.format(Locale.ROOT, "%.3f", score);
  }
}
