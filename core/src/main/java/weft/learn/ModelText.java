package weft.learn;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** A model as text, so that a {@link ModelFile} can hold further ones among its checked options. */
public final class ModelText {
  private static final ObjectMapper JSON = new ObjectMapper();

  private record Stored(double cutoff, List<Encoding> features, String xgboost) {}

  private ModelText() {}

  public static String of(Model model) {
    String trees = new String(model.trees(), StandardCharsets.UTF_8);
    return JSON.valueToTree(new Stored(model.cutoff(), model.features(), trees)).toString();
  }

  public static Model parse(String text) {
    try {
      Stored stored = JSON.readValue(text, Stored.class);
      return new Model(
          stored.features, stored.cutoff, stored.xgboost.getBytes(StandardCharsets.UTF_8));
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
