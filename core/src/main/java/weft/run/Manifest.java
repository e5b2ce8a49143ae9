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
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import weft.WeftException;
import weft.table.Id;
import weft.table.Table;

/**
 * What {@code manifest.json} says about a run.
 *
 * @param name the value of every row's {@code run} column
 * @param created ISO 8601, in UTC
 * @param command the launch line of a recorded job; empty for an import
 * @param parameters the options that the run was made with
 * @param parts for each table's label, the files in its folder
 * @param endpointIds all endpoint ids are below this, as communicator ids are below the next
 */
public record Manifest(
    int formatVersion,
    String name,
    String created,
    List<String> command,
    Map<String, String> parameters,
    List<SourceEntry> sources,
    Map<String, List<String>> parts,
    int endpointIds,
    int communicatorIds,
    List<String> warnings) {
  public static final int FORMAT_VERSION = 1;
  static final String FILE_NAME = "manifest.json";

  private static final ObjectMapper JSON =
      new ObjectMapper()
          .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .setDefaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL));

  /**
   * One source of a run.
   *
   * @param id the value of its rows' {@code source_id} column
   * @param files their names, without folders
   * @param sha256 of the files' content
   */
  public record SourceEntry(int id, String format, List<String> files, String sha256) {}

  /**
   * Whether the folder is a run, even a damaged one. Other programs also write files named {@code
   * manifest.json}, so the name is not enough.
   */
  public static boolean isIn(Path folder) {
    Path file = folder.resolve(FILE_NAME);
    return Files.isRegularFile(file) && (RunFolder.holdsParts(folder) || looksLikeOurs(file));
  }

  public static Manifest read(Path run) {
    Path file = run.resolve(FILE_NAME);
    try {
      JsonNode tree = JSON.readTree(Files.readAllBytes(file));
      int version = tree.path("format_version").asInt();
      if (version < 1) {
        throw damaged(file, "it has no format_version");
      }
      if (version > FORMAT_VERSION) {
        throw new WeftException(
            "%s has format version %d, which is newer than this Weft reads (%d); upgrade Weft"
                .formatted(run, version, FORMAT_VERSION));
      }
      Manifest manifest = JSON.treeToValue(tree, Manifest.class);
      manifest.checkParts(file);
      return manifest;
    } catch (JsonProcessingException e) {
      throw damaged(file, cause(e));
    } catch (IOException e) {
      throw WeftException.cannot("read", file, e);
    }
  }

  List<String> partsOf(Table table) {
    List<String> names = parts.get(table.label());
    return names == null ? List.of() : names;
  }

  int ids(Id.Space space) {
    return space == Id.Space.ENDPOINT ? endpointIds : communicatorIds;
  }

  /** That of a run with nothing in it yet. */
  static Manifest blank(Path run, List<String> command, Map<String, String> parameters) {
    return new Manifest(
        FORMAT_VERSION,
        RunFolder.nameOf(run),
        Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
        command,
        new TreeMap<>(parameters),
        List.of(),
        Map.of(),
        0,
        0,
        List.of());
  }

  /** The same run with other contents. */
  Manifest with(
      List<SourceEntry> allSources,
      Map<String, List<String>> allParts,
      Map<Id.Space, Integer> ids,
      List<String> allWarnings) {
    return new Manifest(
        FORMAT_VERSION,
        name,
        created,
        command,
        parameters,
        List.copyOf(allSources),
        allParts,
        ids.getOrDefault(Id.Space.ENDPOINT, 0),
        ids.getOrDefault(Id.Space.COMMUNICATOR, 0),
        allWarnings);
  }

  void writeTo(Path file) throws IOException {
    Files.writeString(file, JSON.writerWithDefaultPrettyPrinter().writeValueAsString(this) + "\n");
  }

  private static boolean looksLikeOurs(Path file) {
    try {
      JsonNode tree = JSON.readTree(file.toFile());
      return tree.has("format_version") && tree.has("parts");
    } catch (IOException e) {
      return false;
    }
  }

  private void checkParts(Path file) {
    for (Table table : Table.values()) {
      for (String part : partsOf(table)) {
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
