package weft.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.table.Table;

/** The layout of a run's folder, and the guards that keep a write from harming other files. */
public final class RunFolder {
  /** Where a recording's raw files lie until they are converted. */
  public static final String RAW = "raw";

  static final String LOCK = ".lock";
  private static final String SUFFIX = ".weft";

  private RunFolder() {}

  /** Fails unless a new run may go here: no run unless {@code force}, and nobody else's files. */
  public static void checkWritable(Path run, boolean force) {
    if (Manifest.isIn(run)) {
      if (!force) {
        throw new WeftException(run + " exists; choose another name, or replace it with --force");
      }
    } else if (Files.exists(run) && !holdsOnlyRunFiles(run)) {
      throw new WeftException(run + " exists and is not a run; choose another name");
    }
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

  /** Deletes the part files that the manifest does not list, and folders left empty by that. */
  static void sweep(Path run, @Nullable Manifest manifest) throws IOException {
    for (Table table : Table.values()) {
      Path folder = run.resolve(table.label());
      if (!Files.isDirectory(folder)) {
        continue;
      }
      Set<String> listed = manifest == null ? Set.of() : Set.copyOf(manifest.partsOf(table));
      for (String name : namesIn(folder)) {
        if (Manifest.PART_NAME.matcher(name).matches() && !listed.contains(name)) {
          Files.delete(folder.resolve(name));
        }
      }
      if (namesIn(folder).isEmpty()) {
        Files.delete(folder);
      }
    }
  }

  static List<String> namesIn(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.map(entry -> String.valueOf(entry.getFileName())).sorted().toList();
    }
  }

  private static boolean holdsOnlyRunFiles(Path run) {
    try {
      return Files.isDirectory(run) && namesIn(run).stream().allMatch(RunFolder::isRunFile);
    } catch (IOException e) {
      throw WeftException.cannot("read", run, e);
    }
  }

  private static boolean isRunFile(String name) {
    return name.equals(RAW)
        || name.startsWith(".")
        || Arrays.stream(Table.values()).anyMatch(table -> table.label().equals(name));
  }
}
