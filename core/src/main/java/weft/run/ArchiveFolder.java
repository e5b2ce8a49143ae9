package weft.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import weft.WeftException;
import weft.table.Table;

/** The layout of an archive's folder, and the guards that keep a write from harming other files. */
public final class ArchiveFolder {
  /** Stands in a table with no rows, so that other tools find its columns. */
  static final String PLACEHOLDER = Day.NONE.part(PartFiles.PLACEHOLDER);

  private ArchiveFolder() {}

  /** Fails unless this is an archive, or nothing but what the first import of one left. */
  public static void checkWritable(Path archive) {
    if (!Files.exists(archive)) {
      return;
    }
    try {
      if (!Files.isDirectory(archive)
          || !(ArchiveManifest.isIn(archive) || holdsOnlyOurs(archive))) {
        throw new WeftException(archive + " exists and is not an archive; choose another name");
      }
    } catch (IOException e) {
      throw WeftException.cannot("read", archive, e);
    }
    refuseLinks(archive);
  }

  /** As {@link RunFolder#refuseLinks}, for the files and folders that only an archive has. */
  static void refuseLinks(Path archive) {
    RunFolder.refuseLinks(archive);
    try {
      for (String name : RunFolder.namesIn(archive)) {
        if (isLedger(name) || name.equals(ArchiveManifest.FILE_NAME)) {
          RunFolder.refuseLink(archive.resolve(name));
        }
      }
      for (Table table : Table.values()) {
        Path folder = archive.resolve(table.label());
        namesIn(folder).forEach(day -> RunFolder.refuseLink(folder.resolve(day)));
      }
    } catch (IOException e) {
      throw WeftException.cannot("read", archive, e);
    }
  }

  /** Where a part goes, which is named as in the manifest. Makes its day's folder. */
  static Path prepare(Path archive, Table table, String part) throws IOException {
    Path path = archive.resolve(table.label()).resolve(part);
    Files.createDirectories(path.getParent());
    return path;
  }

  /** Deletes the parts and ledgers that the manifest does not list, and days left empty by that. */
  static void sweep(Path archive, ArchiveManifest manifest) throws IOException {
    for (String name : RunFolder.namesIn(archive)) {
      if (isLedger(name) && !name.equals(manifest.ledger())) {
        Files.delete(archive.resolve(name));
      }
    }
    for (Table table : Table.values()) {
      Set<String> listed = new HashSet<>(manifest.parts().getOrDefault(table.label(), List.of()));
      if (listed.isEmpty()) {
        listed.add(PLACEHOLDER);
      }
      Path folder = archive.resolve(table.label());
      for (String day : namesIn(folder).stream().filter(Day::isFolder).toList()) {
        List<String> names = namesIn(folder.resolve(day));
        List<String> stale =
            names.stream()
                .filter(name -> PartFiles.isPart(name) && !listed.contains(day + "/" + name))
                .toList();
        for (String name : stale) {
          Files.delete(folder.resolve(day).resolve(name));
        }
        if (stale.size() == names.size()) {
          Files.delete(folder.resolve(day));
        }
      }
    }
  }

  private static List<String> namesIn(Path folder) throws IOException {
    return Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
        ? RunFolder.namesIn(folder)
        : List.of();
  }

  private static boolean holdsOnlyOurs(Path archive) throws IOException {
    for (String name : RunFolder.namesIn(archive)) {
      boolean ofTable =
          Arrays.stream(Table.values()).anyMatch(table -> table.label().equals(name))
              && namesIn(archive.resolve(name)).stream().allMatch(Day::isFolder);
      if (!ofTable && !isLedger(name) && !name.startsWith(".")) {
        return false;
      }
    }
    return true;
  }

  private static boolean isLedger(String name) {
    return ArchiveManifest.LEDGER.matcher(name).matches();
  }
}
