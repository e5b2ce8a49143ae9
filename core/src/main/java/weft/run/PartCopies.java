package weft.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import weft.WeftException;
import weft.table.Table;

/**
 * A reader's own copies of the parts that an append may delete, so that a run stays as it was when
 * it was opened. A lock would let a reader hold up the nightly import, and on NFS an open file does
 * not outlast its name.
 */
final class PartCopies {
  private static final int MOST_PARTS = 1000;
  private static final long MOST_BYTES = 128 << 20;

  private final Path folder;
  private int copies;
  private long bytes;

  PartCopies(Path folder) {
    this.folder = folder;
  }

  /** An archive is read in place: it has such parts for every day. */
  StoredRun read(Path run) {
    StoredRun stored = StoredRun.read(run);
    if (ArchiveManifest.isIn(run)) {
      return stored;
    }
    Map<Table, List<Path>> parts = new EnumMap<>(stored.parts());
    for (Table table : Settled.TABLES) {
      List<Path> own = new ArrayList<>();
      for (Path part : stored.partsOf(table)) {
        try {
          own.add(mayBeDeleted(stored, table, part) ? copyIfRoom(part) : part);
        } catch (IOException e) {
          if (Files.exists(part)) {
            throw WeftException.cannot(
                "copy " + part + " (set TMPDIR to choose where) to", folder, e);
          }
          return read(run);
        }
      }
      parts.put(table, own);
    }
    return new StoredRun(stored.name(), run, stored.manifest(), parts, stored.lost());
  }

  /** By {@link Compaction}, {@link JobRecords} or {@link Increases}. */
  private static boolean mayBeDeleted(StoredRun run, Table table, Path part) {
    return Compaction.isSmall(part)
        || table == Table.JOBS
        || table == Table.JOB_NODES
        || (table == Table.EVENTS && !run.partsOf(Table.PORT_READINGS).isEmpty());
  }

  private Path copyIfRoom(Path part) throws IOException {
    long size = Files.size(part);
    if (copies == MOST_PARTS || bytes + size > MOST_BYTES) {
      return part;
    }
    copies++;
    bytes += size;
    // The copy's path ends in the part's, since the database names it if it is damaged.
    Path copy = Path.of(folder.toString(), part.toAbsolutePath().normalize().toString());
    Files.createDirectories(copy.getParent());
    return Files.copy(part, copy, StandardCopyOption.REPLACE_EXISTING);
  }
}
