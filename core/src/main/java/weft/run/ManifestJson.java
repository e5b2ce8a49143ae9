package weft.run;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import weft.WeftException;
import weft.source.BoundedJson;
import weft.table.Table;

/** Reads, checks and writes {@code manifest.json}. */
final class ManifestJson {
  static final ObjectMapper JSON =
      new ObjectMapper(BoundedJson.factory())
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
    RunFolder.refuseLink(file);
    try (InputStream in = Files.newInputStream(file)) {
      JsonNode tree = JSON.readTree(in);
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
      if (manifest.endpointIds() < 0 || manifest.communicatorIds() < 0) {
        throw damaged(file, "it has a negative count of ids");
      }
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
    if (Files.size(file) > BoundedJson.MOST_BYTES) {
      throw new IOException(
          "its manifest would pass " + BoundedJson.MOST_MIB + " MiB; start another run");
    }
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

  static String cause(JsonProcessingException failure) {
    if (failure instanceof StreamConstraintsException) {
      return "it is larger or more deeply nested than a manifest can be";
    }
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
