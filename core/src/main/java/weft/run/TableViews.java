package weft.run;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import weft.table.Column;
import weft.table.Id;
import weft.table.Table;

/** The SQL that shows several runs as one set of tables. */
final class TableViews {
  private TableViews() {}

  /** Ids of later runs are shifted past those of earlier ones, so that joins stay within a run. */
  static String create(Table table, List<StoredRun> runs) {
    List<String> selects = new ArrayList<>();
    Map<Id.Space, Integer> offsets = new EnumMap<>(Id.Space.class);
    for (StoredRun run : runs) {
      String files =
          run.partsOf(table).stream().map(DuckDb::fileLiteral).collect(Collectors.joining(", "));
      if (!files.isEmpty()) {
        selects.add(
            "SELECT %s, %s AS run, source_id FROM read_parquet([%s], hive_partitioning = false)"
                .formatted(shifted(table, offsets), DuckDb.literal(run.name()), files));
      }
      for (Id.Space space : Id.Space.values()) {
        offsets.merge(space, run.manifest().ids(space), Integer::sum);
      }
    }
    String rows = selects.isEmpty() ? noRows(table) : union(selects);
    return "CREATE VIEW " + table.label() + " AS " + rows;
  }

  /** A balanced tree, since a chain of a thousand runs would pass the parser's depth limit. */
  private static String union(List<String> selects) {
    int half = selects.size() / 2;
    return half == 0
        ? selects.get(0)
        : "(%s) UNION ALL (%s)"
            .formatted(
                union(selects.subList(0, half)), union(selects.subList(half, selects.size())));
  }

  private static String shifted(Table table, Map<Id.Space, Integer> offsets) {
    StringJoiner select = new StringJoiner(", ");
    for (Column column : table.columns()) {
      String name = '"' + column.name() + '"';
      int offset = column.idSpace() == null ? 0 : offsets.getOrDefault(column.idSpace(), 0);
      select.add(offset == 0 ? name : name + " + " + offset + " AS " + name);
    }
    return select.toString();
  }

  private static String noRows(Table table) {
    return table.columns().stream()
        .map(column -> "NULL::" + column.type() + " AS \"" + column.name() + '"')
        .collect(
            Collectors.joining(
                ", ", "SELECT ", ", NULL::VARCHAR AS run, NULL::INTEGER AS source_id LIMIT 0"));
  }
}
