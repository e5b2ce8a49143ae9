package weft.run;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import weft.table.Table;

/** Merges the small parts that nightly imports leave, since a query pays for each file. */
final class Compaction {
  private static final int MOST_SMALL_PARTS = 32;
  private static final long SMALL_BYTES = 1 << 20;

  /** Bounds what a later write must rewrite to change one row. */
  private static final long MERGED_BYTES = 16 << 20;

  private Compaction() {}

  static void apply(Draft draft) {
    for (Table table : Settled.TABLES) {
      if (!draft.newParts(table).isEmpty()) {
        List<Path> small = draft.parts(table).stream().filter(Compaction::isSmall).toList();
        if (small.size() > MOST_SMALL_PARTS) {
          merge(draft, table, small);
        }
      }
    }
  }

  static boolean isSmall(Path part) {
    return bytes(part) < SMALL_BYTES;
  }

  private static void merge(Draft draft, Table table, List<Path> small) {
    List<Path> group = new ArrayList<>();
    long bytes = 0;
    for (int i = 0; i < small.size(); i++) {
      group.add(small.get(i));
      bytes += bytes(small.get(i));
      if (bytes >= MERGED_BYTES || i == small.size() - 1) {
        draft.replace(table, group, "FROM " + TableViews.read(table, group));
        group.clear();
        bytes = 0;
      }
    }
  }

  private static long bytes(Path part) {
    return part.toFile().length();
  }
}
