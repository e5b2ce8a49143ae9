package weft.learn;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import weft.OutputFile;
import weft.WeftException;
import weft.source.BoundedJson;
import weft.source.InputFile;

/**
 * A model as one JSON file. A checksum keeps damaged trees from XGBoost, which trusts its input.
 *
 * @param kind says how features are made from an input: {@code table}, {@code links} or {@code
 *     congestion}
 * @param options what that kind needs to make them as it did in training
 */
public record ModelFile(String kind, Map<String, String> options, Model model) {
  private static final String FORMAT = "weft-model";
  private static final int VERSION = 1;
  private static final String OPENING = "\"" + FORMAT + "\"";
  private static final String TOO_LARGE =
      "past a model's limits of %d MiB, and of the number, length and depth of its parts"
          .formatted(BoundedJson.MOST_MIB);
  // Jackson's own writer spells a number alike on every JDK, as the checksum needs.
  private static final ObjectMapper JSON =
      JsonMapper.builder(BoundedJson.factory())
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .build();

  private record Stored(
      String format,
      int version,
      String kind,
      Map<String, String> options,
      double cutoff,
      List<Encoding> features,
      @Nullable LookupTable lookup,
      List<JsonNode> xgboost) {}

  /** Replaces an earlier model, and no file of another kind. */
  public void write(Path file) {
    boolean replacesModel = file.toFile().isFile() && isModel(new InputFile(file));
    OutputFile.write(
        file,
        List.of(replacesModel ? "" : ".model"),
        out -> {
          List<JsonNode> trees = new ArrayList<>();
          for (byte[] json : model.trees()) {
            trees.add(JSON.readTree(json));
          }
          ObjectNode root =
              JSON.valueToTree(
                  new Stored(
                      FORMAT,
                      VERSION,
                      kind,
                      new TreeMap<>(options),
                      model.cutoff(),
                      model.features(),
                      model.lookup(),
                      trees));
          out.write(JSON.writeValueAsBytes(root.put("checksum", checksum(readBack(root)))));
          out.write('\n');
          return file;
        });
  }

  public static ModelFile read(Path file) {
    InputFile input = new InputFile(file);
    if (!isModel(input)) {
      throw new WeftException(
          file + " is not a model; name first the file that 'weft predict ... -o MODEL' wrote");
    }
    try (InputStream in = input.open()) {
      if (!(JSON.readTree(in) instanceof ObjectNode root)) {
        throw new WeftException(damaged(file));
      }
      if (root.path("version").asInt() > VERSION) {
        throw new WeftException(
            "%s has format version %s, and this Weft reads up to %d; use a newer Weft"
                .formatted(file, root.path("version"), VERSION));
      }
      long expected = root.path("checksum").asLong(-1);
      root.remove("checksum");
      if (checksum(root) != expected) {
        throw new WeftException(damaged(file));
      }
      Stored stored = JSON.treeToValue(root, Stored.class);
      List<byte[]> trees = new ArrayList<>();
      for (JsonNode set : stored.xgboost) {
        trees.add(JSON.writeValueAsBytes(set));
      }
      return new ModelFile(
          stored.kind,
          stored.options,
          new Model(stored.features, stored.cutoff, trees, stored.lookup));
    } catch (StreamConstraintsException e) {
      throw new WeftException(file + " is " + TOO_LARGE + "; train the model again", e);
    } catch (JsonProcessingException e) {
      throw new WeftException(damaged(file), e);
    } catch (IOException e) {
      throw WeftException.cannot("read", file, e);
    }
  }

  /** What a reader finds: doubles, where floats were written. */
  private static JsonNode readBack(JsonNode content) throws IOException {
    try {
      // Only a stream's length is checked.
      return JSON.readTree(new ByteArrayInputStream(JSON.writeValueAsBytes(content)));
    } catch (StreamConstraintsException e) {
      throw new IOException("it would be " + TOO_LARGE + "; drop the features with long texts", e);
    }
  }

  private static boolean isModel(InputFile file) {
    return file.headText().contains(OPENING);
  }

  private static String damaged(Path file) {
    return file + " is cut off or was changed; train the model again";
  }

  private static long checksum(JsonNode content) throws JsonProcessingException {
    CRC32 sum = new CRC32();
    sum.update(JSON.writeValueAsBytes(content));
    return sum.getValue();
  }
}
