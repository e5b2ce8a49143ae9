package weft.run;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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
    return Files.isRegularFile(file)
        && (RunFolder.holdsParts(folder) || ManifestJson.looksLikeOurs(file));
  }

  public static Manifest read(Path run) {
    return ManifestJson.read(run);
  }

  /** Whether the simulator made it. */
  public boolean simulated() {
    return "synthetic".equals(parameters.get("data"));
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
}
