package weft.run;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import weft.table.Column;
import weft.table.Id;
import weft.table.Table;

/**
 * The SQL that shows several runs as one set of tables. Each table is one scan of all its parts: a
 * union of a scan per run would need memory for every run at once.
 */
final class TableViews {
  /** A file, and what is added to the ids in it. */
  private record Part(Path file, String run, Map<Id.Space, Integer> offsets) {}

  private TableViews() {}

  /** Ids of later runs are shifted past those of earlier ones, so that joins stay within a run. */
  static String create(Table table, List<StoredRun> runs) {
    List<Part> parts = new ArrayList<>();
    Map<Id.Space, Integer> offsets = new EnumMap<>(Id.Space.class);
    for (StoredRun run : runs) {
      Map<Id.Space, Integer> ofRun = Map.copyOf(offsets);
      run.partsOf(table).stream()
          .filter(file -> !file.endsWith(PartFiles.PLACEHOLDER))
          .forEach(file -> parts.add(new Part(file, run.name(), ofRun)));
      for (Id.Space space : Id.Space.values()) {
        offsets.merge(space, run.manifest().ids(space), Math::addExact);
      }
    }
    String rows = parts.isEmpty() ? noRows(table) : scan(table, parts);
    return "CREATE VIEW " + table.label() + " AS " + rows;
  }

  private static String scan(Table table, List<Part> parts) {
    StringJoiner select = new StringJoiner(", ");
    for (Column column : table.columns()) {
      String name = '"' + column.name() + '"';
      Id.Space space = column.idSpace();
      String offset =
          space == null
              ? "0"
              : byPart(parts, part -> String.valueOf(part.offsets().getOrDefault(space, 0)));
      select.add(offset.equals("0") ? name : name + " + " + offset + " AS " + name);
    }
    return "SELECT %s, %s AS run, source_id FROM %s"
        .formatted(
            select,
            byPart(parts, part -> DuckDb.literal(part.run())),
            read(table, parts.stream().map(Part::file).toList()));
  }

  /** A scan of some parts. A column that was added after a part was written is NULL in it. */
  static String read(Table table, List<Path> files) {
    List<String> names = table.columns().stream().map(Column::name).toList();
    // A stated schema costs the planner its row counts and bounds, so it is only for old parts.
    if (files.stream().allMatch(file -> PartFiles.hasColumns(file, names))) {
      return "read_parquet(%s, hive_partitioning = false)".formatted(DuckDb.fileList(files));
    }
    StringJoiner schema = new StringJoiner(", ");
    table.columns().forEach(column -> schema.add(field(column.name(), column.type())));
    schema.add(field("run", Column.Type.VARCHAR)).add(field("source_id", Column.Type.INTEGER));
    return "read_parquet(%s, hive_partitioning = false, schema = MAP {%s})"
        .formatted(DuckDb.fileList(files), schema);
  }

  private static String field(String name, Column.Type type) {
    return "'%s': {name: '%s', type: '%s', default_value: NULL}".formatted(name, name, type);
  }

  /** An expression for the literal of the part that a row comes from. */
  private static String byPart(List<Part> parts, Function<Part, String> literal) {
    List<String> literals = parts.stream().map(literal).toList();
    return literals.stream().distinct().count() == 1
        ? literals.get(0)
        : "[" + String.join(", ", literals) + "][file_index::BIGINT + 1]";
  }

  private static String noRows(Table table) {
    return table.columns().stream()
        .map(column -> "NULL::" + column.type() + " AS \"" + column.name() + '"')
        .collect(
            Collectors.joining(
                ", ", "SELECT ", ", NULL::VARCHAR AS run, NULL::INTEGER AS source_id LIMIT 0"));
  }
}
