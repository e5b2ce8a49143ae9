package weft.run;

import java.nio.file.Path;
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
  /** A run and where it lies. */
  record Stored(Path folder, Manifest manifest) {}

  private TableViews() {}

  /** Ids of later runs are shifted past those of earlier ones, so that joins stay within a run. */
  static String create(Table table, List<Stored> runs) {
    StringJoiner union = new StringJoiner(" UNION ALL ");
    Map<Id.Space, Integer> offsets = new EnumMap<>(Id.Space.class);
    for (Stored run : runs) {
      Path folder = run.folder().resolve(table.label());
      String files =
          run.manifest().partsOf(table).stream()
              .map(part -> DuckDb.fileLiteral(folder.resolve(part)))
              .collect(Collectors.joining(", "));
      if (!files.isEmpty()) {
        union.add(
            "SELECT %s, run, source_id FROM read_parquet([%s], hive_partitioning = false)"
                .formatted(shifted(table, offsets), files));
      }
      for (Id.Space space : Id.Space.values()) {
        offsets.merge(space, run.manifest().ids(space), Integer::sum);
      }
    }
    union.setEmptyValue(noRows(table));
    return "CREATE VIEW " + table.label() + " AS " + union;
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
