package weft.predict;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import weft.learn.Feature;
import weft.learn.Model;

/** A model's answer for a row, a job or a link. */
public record Risk(String id, double probability, List<Model.Reason> reasons) {
  public static final Comparator<Risk> HIGHEST_FIRST =
      Comparator.comparingDouble(Risk::probability).reversed();

  /** In the order of the rows. */
  public static List<Risk> of(Model model, List<String> ids, List<Feature> features) {
    List<Model.Answer> answers = model.answer(features);
    return IntStream.range(0, ids.size())
        .mapToObj(i -> new Risk(ids.get(i), answers.get(i).probability(), answers.get(i).reasons()))
        .toList();
  }
}
