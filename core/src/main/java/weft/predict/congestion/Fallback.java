package weft.predict.congestion;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import weft.WeftException;
import weft.learn.Examples;
import weft.learn.Model;
import weft.learn.ModelFile;
import weft.learn.ModelText;
import weft.learn.Split;
import weft.predict.Question;
import weft.predict.Study;

/** The models that are saved beside the main one, for jobs of which less is known. */
enum Fallback {
  /** All but what follows from a job's hosts, as it stood at the job's submission. */
  QUEUE,
  /** Application, user and size alone. */
  REQUEST;

  /** Trains and tests it, and stores both results. */
  void addTo(Map<String, String> options, Examples examples, Split split) {
    options.put(key("model"), ModelText.of(Model.train(examples, split)));
    options.put(key("verdict"), verdict(examples, split));
  }

  Model model(ModelFile file) {
    return ModelText.parse(JobRisks.option(file, key("model")));
  }

  /** How it did in its own test, in sentences. */
  String verdict(ModelFile file) {
    return JobRisks.option(file, key("verdict"));
  }

  private static String verdict(Examples examples, Split split) {
    Question question =
        new Question(CongestionQuestion.KIND, Map.of(), "", "", examples, split, List.of());
    try {
      return String.join(" ", Study.of(question).verdict());
    } catch (WeftException e) {
      return "It could not be tested: " + e.getMessage() + ".";
    }
  }

  private String key(String part) {
    return name().toLowerCase(Locale.ROOT) + "_" + part;
  }
}
