package weft.archive;

import java.io.Serializable;
import java.util.List;
import java.util.Set;

/**
 * Files that one task must see together.
 *
 * @param known the paths of those whose content the archive holds. They may date the others
 */
record Company(List<FileRecord> files, Set<String> known) implements Serializable {
  long cost() {
    return files.stream()
        .mapToLong(f -> Batches.FILE_BYTES + (known.contains(f.path()) ? 0 : f.content().bytes()))
        .sum();
  }
}
