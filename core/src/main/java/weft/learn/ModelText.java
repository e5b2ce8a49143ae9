package weft.learn;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A model as text, so that a {@link ModelFile} can hold further ones among its checked options. */
public final class ModelText {
  private static final ObjectMapper JSON = new ObjectMapper();

  private record Stored(
      double cutoff, List<Encoding> features, @Nullable LookupTable lookup, List<String> xgboost) {}

  private ModelText() {}

  public static String of(Model model) {
    List<String> trees =
        model.trees().stream().map(json -> new String(json, StandardCharsets.UTF_8)).toList();
    return JSON.valueToTree(new Stored(model.cutoff(), model.features(), model.lookup(), trees))
        .toString();
  }

  public static Model parse(String text) {
    try {
      Stored stored = JSON.readValue(text, Stored.class);
      List<byte[]> trees =
          stored.xgboost.stream().map(json -> json.getBytes(StandardCharsets.UTF_8)).toList();
      return new Model(stored.features, stored.cutoff, trees, stored.lookup);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
