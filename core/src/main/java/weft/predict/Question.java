package weft.predict;

import java.util.List;
import java.util.Map;
import weft.learn.Examples;
import weft.learn.Model;
import weft.learn.ModelFile;
import weft.learn.Split;

/**
 * Something to learn, ready to be tested or saved.
 *
 * @param kind with {@code options}, as {@link ModelFile} has them
 * @param label what a yes means, for people: "a job meets congestion"
 * @param method how the rows are split, for people: "the first 70% of the jobs train"
 * @param warnings what was left out in making the examples, or is in doubt
 */
public record Question(
    String kind,
    Map<String, String> options,
    String label,
    String method,
    Examples examples,
    Split split,
    List<String> warnings) {

  /** A model of all examples, those that tested it too. */
  public ModelFile train() {
    return new ModelFile(kind, options, Model.train(examples, split));
  }
}
