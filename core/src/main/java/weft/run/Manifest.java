package weft.run;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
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
  static final Pattern PART_NAME = Pattern.compile("part-[0-9a-z-]+\\.parquet");

  private static final ObjectMapper JSON =
      new ObjectMapper()
          .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES);

  /**
   * One source of a run.
   *
   * @param id the value of its rows' {@code source_id} column
   * @param files their names, without folders
   * @param sha256 of the files' content
   */
  public record SourceEntry(int id, String format, List<String> files, String sha256) {}

  /** Whether the folder is a run, as opposed to raw files or a folder of runs. */
  public static boolean isIn(Path folder) {
    return Files.isRegularFile(folder.resolve(FILE_NAME));
  }

  public static Manifest read(Path run) {
    Path file = run.resolve(FILE_NAME);
    try {
      JsonNode tree = JSON.readTree(Files.readAllBytes(file));
      int version = tree.path("format_version").asInt();
      if (version < 1) {
        throw new WeftException(file + " has no format_version, so " + run + " is not a Weft run");
      }
      if (version > FORMAT_VERSION) {
        throw new WeftException(
            "%s has format version %d, which is newer than this Weft reads (%d); upgrade Weft"
                .formatted(run, version, FORMAT_VERSION));
      }
      Manifest manifest = JSON.treeToValue(tree, Manifest.class);
      manifest.checkParts(run);
      return manifest;
    } catch (JsonProcessingException e) {
      String cause = e.getOriginalMessage().lines().findFirst().orElse("");
      throw new WeftException(file + " is damaged (" + cause + "); restore it from a copy", e);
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

  /** Replaces the run's manifest in one step. */
  void write(Path run) throws IOException {
    Path draft = run.resolve("." + FILE_NAME + ".new");
    Files.writeString(draft, JSON.writerWithDefaultPrettyPrinter().writeValueAsString(this) + "\n");
    Files.move(draft, run.resolve(FILE_NAME), StandardCopyOption.ATOMIC_MOVE);
  }

  private void checkParts(Path run) {
    for (Table table : Table.values()) {
      for (String part : partsOf(table)) {
        if (part == null || !PART_NAME.matcher(part).matches()) {
          throw new WeftException(run + ": the manifest lists '" + part + "', not a part file");
        }
        Path file = run.resolve(table.label()).resolve(part);
        if (!Files.isRegularFile(file)) {
          throw new WeftException(file + " is missing; copy the whole folder of the run");
        }
      }
    }
  }
}
