package weft.run;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.table.Table;

/** The layout of a run's folder, and the guards that keep a write from harming other files. */
public final class RunFolder {
  /** Where a recording's raw files lie until they are converted. */
  public static final String RAW = "raw";

  /** Begins the name of the folder in which a write gathers its files, hidden from other tools. */
  static final String STAGING = ".writing-";

  private static final String SUFFIX = ".weft";

  private RunFolder() {}

  /** Fails unless a new run may go here: no run unless {@code force}, and nobody else's files. */
  public static void checkWritable(Path run, boolean force) {
    refuseLinks(run);
    if (Manifest.isIn(run)) {
      if (!force) {
        throw new WeftException(run + " exists; choose another name, or replace it with --force");
      }
    } else if (Files.exists(run) && !holdsOnlyRunFiles(run)) {
      throw new WeftException(run + " exists and is not a run; choose another name");
    }
  }

  /**
   * Weft makes no links, and one in somebody else's folder could lead to any of the user's files.
   */
  public static void refuseLink(Path path) {
    if (Files.isSymbolicLink(path)) {
      throw new WeftException(
          path
              + " is a symbolic link, and Weft follows none in a run or a sweep; remove it or, if"
              + " you trust it, copy the folder with 'cp -rL'");
    }
  }

  /** Those in the place of the manifest, the lock or a table's folder. */
  static void refuseLinks(Path run) {
    Stream.concat(
            Stream.of(Manifest.FILE_NAME, RunLock.FILE_NAME),
            Arrays.stream(Table.values()).map(Table::label))
        .forEach(name -> refuseLink(run.resolve(name)));
  }

  /** Whether the folder passes for a run, be it one whose recording was never converted. */
  static boolean resemblesRun(Path folder) {
    return String.valueOf(folder.toAbsolutePath().normalize().getFileName()).endsWith(SUFFIX)
        || holdsParts(folder)
        || Files.exists(folder.resolve(RAW).resolve(Launch.FILE_NAME));
  }

  static boolean isRaw(Path folder) {
    return folder.endsWith(RAW) && resemblesRun(folder.resolveSibling("."));
  }

  /** Removes the manifest and the tables, and leaves all else. */
  public static void dropTables(Path run) throws IOException {
    Files.deleteIfExists(run.resolve(Manifest.FILE_NAME));
    sweep(run, null);
  }

  static String nameOf(Path run) {
    String name = String.valueOf(run.toAbsolutePath().normalize().getFileName());
    return name.endsWith(SUFFIX) ? name.substring(0, name.length() - SUFFIX.length()) : name;
  }

  /** Whether any table has a part file, listed or not. */
  static boolean holdsParts(Path run) {
    return Arrays.stream(Table.values())
        .map(table -> run.resolve(table.label()).toFile().list())
        .anyMatch(names -> names != null && Arrays.stream(names).anyMatch(PartFiles::isPart));
  }

  /** Deletes the part files that the manifest does not list, and folders left empty by that. */
  static void sweep(Path run, @Nullable Manifest manifest) throws IOException {
    for (Table table : Table.values()) {
      Path folder = run.resolve(table.label());
      if (!Files.isDirectory(folder)) {
        continue;
      }
      Set<String> listed = manifest == null ? Set.of() : Set.copyOf(manifest.partsOf(table));
      for (String name : namesIn(folder)) {
        if (PartFiles.isPart(name) && !listed.contains(name)) {
          Files.delete(folder.resolve(name));
        }
      }
      if (namesIn(folder).isEmpty()) {
        Files.delete(folder);
      }
    }
  }

  /** Deletes what writers that were killed had gathered. The caller holds the lock. */
  static void dropStaging(Path run) throws IOException {
    for (String name : namesIn(run)) {
      if (name.startsWith(STAGING)) {
        PathUtils.delete(run.resolve(name));
      }
    }
  }

  /** Waits until the file is on the disk, so that a crash cannot leave its name without it. */
  static void sync(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
      channel.force(true);
    }
  }

  static List<String> namesIn(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.map(entry -> String.valueOf(entry.getFileName())).sorted().toList();
    }
  }

  private static boolean holdsOnlyRunFiles(Path run) {
    try {
      return Files.isDirectory(run) && namesIn(run).stream().allMatch(name -> isOurs(run, name));
    } catch (IOException e) {
      throw WeftException.cannot("read", run, e);
    }
  }

  private static boolean isOurs(Path run, String name) {
    if (Arrays.stream(Table.values()).anyMatch(table -> table.label().equals(name))) {
      String[] files = run.resolve(name).toFile().list();
      return files != null && Arrays.stream(files).allMatch(PartFiles::isPart);
    }
    return name.equals(RAW) || name.startsWith(".");
  }
}
