package weft.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.parquet.Batch;
import weft.parquet.PartFile;
import weft.parquet.Stamp;
import weft.table.Id;
import weft.table.Table;

/** The part files that one source adds to one table. */
final class TableParts {
  private static final long ROWS_PER_PART = 10_000_000;

  private final Path folder;
  private final Table table;
  private final Stamp stamp;
  private final List<String> names = new ArrayList<>();
  private final Map<Id.Space, Integer> ids = new EnumMap<>(Id.Space.class);
  private @Nullable PartFile open;

  TableParts(Path root, Table table, Stamp stamp) {
    this.folder = root.resolve(table.label());
    this.table = table;
    this.stamp = stamp;
  }

  void add(Batch batch) {
    try {
      PartFile part =
          open == null ? start(PartFiles.newName(stamp.sourceId(), names.size())) : open;
      part.add(batch);
      part.ids().forEach((space, count) -> ids.merge(space, count, Math::max));
      if (part.rows() >= ROWS_PER_PART) {
        finish();
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** Writes a part with no rows. */
  void addPlaceholder() {
    try {
      start(PartFiles.PLACEHOLDER);
    } catch (IOException e) {
      throw failure(e);
    }
    finish();
  }

  /** Completes the open part, and names all. */
  List<String> finish() {
    try (PartFile part = open) {
      open = null;
      if (part != null) {
        part.finish();
      }
    } catch (IOException e) {
      throw failure(e);
    }
    return names;
  }

  void abandon() {
    IOUtils.closeQuietly(open);
  }

  /** One more than the largest id that any row refers to. */
  int ids(Id.Space space) {
    return ids.getOrDefault(space, 0);
  }

  private PartFile start(String name) throws IOException {
    open = new PartFile(Files.createDirectories(folder).resolve(name), table, stamp);
    names.add(name);
    return open;
  }

  private WeftException failure(IOException cause) {
    return WeftException.cannot("write", folder, cause);
  }
}
