package weft.run;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import weft.table.Table;
import weft.units.Human;

/**
 * A run as it lies on the disk.
 *
 * @param name the value of its rows' {@code run} column, unique within a data set
 * @param parts the files that hold rows and can be read
 * @param lost those that the manifest lists, but that are missing or cut off
 */
record StoredRun(
    String name, Path folder, Manifest manifest, Map<Table, List<Path>> parts, List<Path> lost) {
  private static final int MOST_WARNINGS = 30;

  /** Runs that were given one name, such as copies, go by their paths. */
  static List<StoredRun> namedApart(List<StoredRun> runs) {
    Map<String, Long> uses =
        runs.stream().collect(Collectors.groupingBy(StoredRun::name, Collectors.counting()));
    return runs.stream()
        .map(run -> uses.getOrDefault(run.name, 0L) > 1 ? run.namedByPath() : run)
        .toList();
  }

  static StoredRun read(Path folder) {
    RunFolder.refuseLinks(folder);
    StoredRun run = listedIn(manifestOf(folder), folder);
    // A writer may have replaced parts between the reading of the manifest and the look at them.
    return run.lost.isEmpty() || run.manifest.equals(manifestOf(folder)) ? run : read(folder);
  }

  private static Manifest manifestOf(Path folder) {
    if (!ArchiveManifest.isIn(folder)) {
      return Manifest.read(folder);
    }
    ArchiveFolder.refuseLinks(folder);
    return ArchiveManifest.read(folder).asRun();
  }

  static StoredRun listedIn(Manifest manifest, Path folder) {
    Map<Table, List<Path>> parts = new EnumMap<>(Table.class);
    List<Path> lost = new ArrayList<>();
    for (Table table : Table.values()) {
      List<Path> whole = new ArrayList<>();
      for (String name : manifest.partsOf(table)) {
        // An append may delete a placeholder while this run is open, so none is ever read.
        if (!name.equals(PartFiles.PLACEHOLDER)) {
          Path part = folder.resolve(table.label()).resolve(name);
          RunFolder.refuseLink(part);
          (PartFiles.isWhole(part) ? whole : lost).add(part);
        }
      }
      parts.put(table, whole);
    }
    return new StoredRun(manifest.name(), folder, manifest, parts, lost);
  }

  List<Path> partsOf(Table table) {
    return parts.getOrDefault(table, List.of());
  }

  /** Whether a writer has deleted any of its parts since it was read. */
  boolean hasChanged() {
    return !parts.values().stream().flatMap(List::stream).allMatch(Files::exists);
  }

  /** Of a run that has gathered warnings night after night, the latest. */
  List<String> warnings() {
    List<String> all = manifest.warnings();
    int earlier = Math.max(0, all.size() - MOST_WARNINGS);
    List<String> warnings = new ArrayList<>(all.subList(earlier, all.size()));
    if (earlier > 0) {
      warnings.add(
          "%s not shown; an imported run has all in its %s"
              .formatted(Human.count(earlier, "earlier warning"), Manifest.FILE_NAME));
    }
    if (!lost.isEmpty()) {
      warnings.add(
          "skipped %s, missing, unreadable or cut off, such as %s; copy the whole run again"
              .formatted(Human.count(lost.size(), "part file"), lost.get(0)));
    }
    return warnings;
  }

  private StoredRun namedByPath() {
    return new StoredRun(folder.toString(), folder, manifest, parts, lost);
  }
}
