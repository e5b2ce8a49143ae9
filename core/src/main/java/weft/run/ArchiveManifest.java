package weft.run;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import weft.WeftException;
import weft.units.Human;

/**
 * What {@code archive.json} says. The sources may be millions, so they are in a ledger, which only
 * an import reads.
 *
 * @param sources all source ids are below this
 * @param ledger the file's name; empty before the first write
 * @param skipped how many files could not be read
 * @param parts for each table's label, its files as {@code day=DATE/NAME}
 */
public record ArchiveManifest(
    int archiveVersion,
    String name,
    String created,
    int sources,
    String ledger,
    int skipped,
    Map<String, List<String>> parts,
    int endpointIds,
    int communicatorIds,
    List<String> warnings) {
  public static final int VERSION = 1;
  public static final String SKIPPED_FILE = "skipped.txt";

  static final String FILE_NAME = "archive.json";
  static final Pattern LEDGER = Pattern.compile("ledger-[0-9a-f]{8}\\.jsonl\\.gz");

  private static final String VERSION_FIELD = "archive_version";

  /** Whether the folder is an archive, even a damaged one. The file's name alone is too common. */
  public static boolean isIn(Path folder) {
    Path file = folder.resolve(FILE_NAME);
    try {
      return Files.isRegularFile(file)
          && (RunFolder.namesIn(folder).stream().anyMatch(LEDGER.asMatchPredicate())
              || ManifestJson.JSON.readTree(file.toFile()).has(VERSION_FIELD));
    } catch (IOException notOurs) {
      return false;
    }
  }

  public static ArchiveManifest read(Path archive) {
    Path file = archive.resolve(FILE_NAME);
    try {
      JsonNode tree = ManifestJson.JSON.readTree(file.toFile());
      int version = tree.path(VERSION_FIELD).asInt();
      if (version < 1) {
        throw damaged(file, "it has no " + VERSION_FIELD);
      }
      if (version > VERSION) {
        throw new WeftException(
            "%s has archive version %d, which is newer than this Weft reads (%d); upgrade Weft"
                .formatted(archive, version, VERSION));
      }
      ArchiveManifest manifest = ManifestJson.JSON.treeToValue(tree, ArchiveManifest.class);
      manifest.checkNames(file);
      return manifest;
    } catch (JsonProcessingException e) {
      throw damaged(file, ManifestJson.cause(e));
    } catch (IOException e) {
      throw WeftException.cannot("read", file, e);
    }
  }

  static ArchiveManifest blank(Path archive) {
    Manifest run = Manifest.blank(archive, List.of(), Map.of());
    String name = run.name().replaceFirst("(?<=.)\\.archive$", "");
    return new ArchiveManifest(VERSION, name, run.created(), 0, "", 0, Map.of(), 0, 0, List.of());
  }

  /** For the commands that read: a run whose parts lie one folder deeper. */
  Manifest asRun() {
    List<String> all = new ArrayList<>(warnings);
    if (skipped > 0) {
      all.add(
          "the archive lacks %s that could not be read; see its %s"
              .formatted(Human.count(skipped, "file"), SKIPPED_FILE));
    }
    return new Manifest(
        Manifest.FORMAT_VERSION,
        name,
        created,
        List.of(),
        Map.of(),
        List.of(),
        parts,
        endpointIds,
        communicatorIds,
        all);
  }

  private void checkNames(Path file) {
    if (!LEDGER.matcher(ledger).matches()) {
      throw damaged(file, "'" + ledger + "' is not the name of a ledger");
    }
    for (List<String> ofTable : parts.values()) {
      for (String part : ofTable) {
        String[] names = part.split("/", -1);
        if (names.length != 2 || !Day.isFolder(names[0]) || !PartFiles.isPart(names[1])) {
          throw damaged(file, "'" + part + "' is not the name of a part file");
        }
      }
    }
  }

  private static WeftException damaged(Path file, String cause) {
    return new WeftException(file + " is damaged: " + cause + "; restore it from a copy");
  }
}
