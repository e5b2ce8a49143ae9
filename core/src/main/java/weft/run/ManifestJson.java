package weft.run;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import weft.WeftException;
import weft.table.Table;

/** Reads, checks and writes {@code manifest.json}. */
final class ManifestJson {
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .setDefaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL));

  private ManifestJson() {}

  /** Jackson's first use takes a tenth of a second, which another thread can spend. */
  static void warmUp() {
    Manifest blank = Manifest.blank(Path.of("blank"), List.of(), Map.of());
    JSON.convertValue(JSON.valueToTree(blank), Manifest.class);
  }

  static Manifest read(Path run) {
    Path file = run.resolve(Manifest.FILE_NAME);
    try {
      JsonNode tree = JSON.readTree(Files.readAllBytes(file));
      int version = tree.path("format_version").asInt();
      if (version < 1) {
        throw damaged(file, "it has no format_version");
      }
      if (version > Manifest.FORMAT_VERSION) {
        throw new WeftException(
            "%s has format version %d, which is newer than this Weft reads (%d); upgrade Weft"
                .formatted(run, version, Manifest.FORMAT_VERSION));
      }
      Manifest manifest = JSON.treeToValue(tree, Manifest.class);
      checkParts(manifest, file);
      return manifest;
    } catch (JsonProcessingException e) {
      throw damaged(file, cause(e));
    } catch (IOException e) {
      throw WeftException.cannot("read", file, e);
    }
  }

  static void write(Manifest manifest, Path file) throws IOException {
    Files.writeString(
        file, JSON.writerWithDefaultPrettyPrinter().writeValueAsString(manifest) + "\n");
  }

  static boolean looksLikeOurs(Path file) {
    try {
      JsonNode tree = JSON.readTree(file.toFile());
      return tree.has("format_version") && tree.has("parts");
    } catch (IOException e) {
      return false;
    }
  }

  private static void checkParts(Manifest manifest, Path file) {
    for (Table table : Table.values()) {
      for (String part : manifest.partsOf(table)) {
        if (!PartFiles.isPart(part)) {
          throw damaged(file, "'" + part + "' is not the name of a part file");
        }
      }
    }
  }

  private static String cause(JsonProcessingException failure) {
    if (failure instanceof JsonMappingException mapping && !mapping.getPath().isEmpty()) {
      return "'" + mapping.getPath().get(0).getFieldName() + "' is missing or malformed";
    }
    return failure.getLocation() == null
        ? "it is not JSON"
        : "it is not JSON at line " + failure.getLocation().getLineNr();
  }

  private static WeftException damaged(Path file, String cause) {
    return new WeftException(
        file + " is damaged: " + cause + "; restore it from a copy, or import the run again");
  }
}
