package weft.run;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import weft.table.Table;

/**
 * Drops a new fabric that is the same as the one before it. A nightly ibnetdiscover differs from
 * the last in its date and order even if no cable has changed.
 */
final class RepeatedFabrics {
  private static final List<Table> TABLES = List.of(Table.NODES, Table.LINKS, Table.ROUTES);

  private static final String PREVIOUS =
      "SELECT coalesce(max(source_id), 0) FROM %s WHERE source_id < %s";

  private static final String REPEATED =
      """
      SELECT source_id FROM (%s) given(source_id, hash) GROUP BY source_id
      QUALIFY sum(hash) = lag(sum(hash)) OVER (ORDER BY source_id)
      """;

  private RepeatedFabrics() {}

  static void dropFrom(Draft draft) {
    if (draft.newParts(Table.NODES).isEmpty() || draft.parts(Table.NODES).size() == 1) {
      return;
    }
    List<Integer> repeated = repeated(draft);
    for (Table table : TABLES) {
      for (Path part : draft.newParts(table)) {
        if (repeated.contains(PartFiles.sourceOf(part))) {
          draft.remove(table, part);
        }
      }
    }
  }

  /** For an archive, in which a part's name does not tell its sources. */
  static void dropFromMixed(Draft draft) {
    if (!draft.newParts(Table.NODES).isEmpty()) {
      List<Integer> repeated = repeated(draft);
      TABLES.forEach(table -> draft.dropSources(table, draft.newParts(table), repeated));
    }
  }

  private static List<Integer> repeated(Draft draft) {
    int previous =
        draft
            .list(
                Integer.class, PREVIOUS.formatted(draft.scan(Table.NODES), draft.firstNewSource()))
            .get(0);
    String hashes =
        TABLES.stream()
            .filter(table -> !draft.parts(table).isEmpty())
            .map(
                table ->
                    "SELECT source_id, hash(*COLUMNS(* EXCLUDE source_id)) FROM %s WHERE source_id >= %s"
                        .formatted(draft.scan(table), previous))
            .collect(Collectors.joining(" UNION ALL "));
    return draft.list(Integer.class, REPEATED.formatted(hashes));
  }
}
