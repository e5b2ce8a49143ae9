package weft.predict;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weft.learn.Encoding;
import weft.learn.Feature;
import weft.learn.Model;
import weft.source.StudyReading;
import weft.source.csv.Cells;
import weft.source.csv.Grid;
import weft.units.Dates;
import weft.units.Human;

/** Asks a model of a table about the rows of another. */
public final class TableRisks {
  private static final List<String> ID_COLUMNS = List.of("id", "job", "job_id", "name");

  private TableRisks() {}

  /**
   * In the table's order.
   *
   * @param id the column that names the rows. If null, {@code id}; else a column that is called as
   *     such ones are, if it tells all rows apart; else rows are numbered from 1
   */
  public static List<Risk> of(
      Model model, Path file, @Nullable String id, Dates dates, Consumer<String> warnings) {
    List<String> needed = model.features().stream().map(Encoding::name).toList();
    List<String> names = new ArrayList<>(needed);
    names.addAll(id == null ? ID_COLUMNS : List.of(id));
    TableFile table = TableFile.read(file, names, dates, warnings);
    List<Cells> columns = table.grid().columns(needed, "the model");
    int[] rows = IntStream.range(0, table.grid().size()).toArray();
    List<Feature> features = new ArrayList<>();
    for (Encoding encoding : model.features()) {
      Cells column = columns.get(features.size());
      List<String> known = encoding.categories();
      if (known == null) {
        features.add(table.numbers(encoding.name(), column, rows));
      } else {
        Feature values = TableFile.categories(encoding.name(), column, rows, known);
        features.add(values);
        warnOfUnseen(values, Set.copyOf(known), table.grid(), warnings);
      }
    }
    return Risk.of(model, ids(table.grid(), id, rows), features);
  }

  private static List<String> ids(Grid grid, @Nullable String id, int[] rows) {
    for (String name : id == null ? ID_COLUMNS : List.of(id)) {
      if (id != null || grid.find(name).isPresent()) {
        Cells column = grid.columns(List.of(name), "--id").get(0);
        List<String> ids = Arrays.stream(rows).mapToObj(column::text).toList();
        if (id != null || name.equals("id") || ids.stream().distinct().count() == rows.length) {
          return ids;
        }
      }
    }
    return Arrays.stream(rows).mapToObj(row -> String.valueOf(row + 1)).toList();
  }

  private static void warnOfUnseen(
      Feature column, Set<String> known, Grid grid, Consumer<String> warnings) {
    int[] unseen =
        IntStream.range(0, grid.size()).filter(row -> !known.contains(column.text(row))).toArray();
    if (unseen.length > 0) {
      warnings.accept(
          "%s: the model knows no %s %s; in %s it goes by the other features"
              .formatted(
                  grid.place(unseen[0]),
                  column.name(),
                  StudyReading.quote(column.text(unseen[0])),
                  Human.count(unseen.length, "such row")));
    }
  }
}
