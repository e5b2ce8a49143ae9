package weft.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weft.cli.output.Field;
import weft.cli.output.Format;
import weft.scaling.Fitted;
import weft.scaling.Point;
import weft.scaling.ScalingTable;
import weft.scaling.ScalingTable.Interval;
import weft.scaling.ScalingTable.Row;
import weft.units.Human;

/** The output of {@code weft scaling}. */
final class ScalingView {
  private final ScalingTable table;
  private final String scale;
  private final double efficiency;
  private final ScalingTable.Limit limit;

  ScalingView(ScalingTable table, String scale, double efficiency) {
    this.table = table;
    this.scale = scale;
    this.efficiency = efficiency;
    limit = table.limit(efficiency);
  }

  /** The columns of CSV and JSON. */
  List<Field<Row>> fields() {
    List<Field<Row>> fields = common("p");
    fields.add(Field.plain("time_low_s", ofInterval(Interval::lowS)));
    fields.add(Field.plain("time_high_s", ofInterval(Interval::highS)));
    fields.add(Field.plain("efficiency_low", ofInterval(Interval::lowEfficiency)));
    fields.add(Field.plain("efficiency_high", ofInterval(Interval::highEfficiency)));
    fields.add(Field.plain("nodes", Row::nodes));
    fields.add(Field.plain("largest_efficient_p", row -> limit.scale()));
    return fields;
  }

  /** The table for people, and what follows from it. */
  List<String> lines(List<Row> rows) {
    List<Field<Row>> fields = common(scale);
    if (rows.stream().anyMatch(row -> row.interval() != null)) {
      fields.add(Field.plain("90% interval of time", ScalingView::range));
    }
    List<String> lines = new ArrayList<>(Format.tableLines(fields, rows));
    lines.add("");
    lines.add(limitText() + ".");
    lines.add("Model of %s: %s".formatted(table.fitted().name(), table.fitted().model().text()));
    lines.add(table.nodeBasis() + ".");
    doubts().forEach(doubt -> lines.add(ModelTable.sentence(doubt)));
    double furthest = Math.max(limit.scale(), rows.get(rows.size() - 1).scale());
    String at = "At %s=%s, ".formatted(scale, Point.text(furthest));
    table.openGrowth(furthest).ifPresent(open -> lines.add(at + open + ". " + Fitted.OPEN_GROWTH));
    return lines;
  }

  /** Phrases in lower case. */
  List<String> doubts() {
    List<String> doubts = new ArrayList<>(ModelTable.advice(table.advice(), 1));
    if (doubts.isEmpty()) {
      table.fitted().model().doubt().ifPresent(why -> doubts.add("no formula fits well: " + why));
    }
    return doubts;
  }

  private String limitText() {
    String share = Human.share(efficiency).replace(".0%", "%");
    String at = scale + "=" + Point.text(limit.scale());
    String basis =
        limit.scale() == limit.measured()
            ? "measured"
            : "predicted; measured up to " + scale + "=" + Point.text(limit.measured());
    return limit.open()
        ? "An efficiency of %s holds at least up to %s (%s)".formatted(share, at, basis)
        : "The largest scale that keeps an efficiency of %s is %s (%s)".formatted(share, at, basis);
  }

  private static List<Field<Row>> common(String scaleName) {
    return new ArrayList<>(
        List.of(
            Field.plain(scaleName, Row::scale),
            Field.seconds("time_s", Row::timeS),
            Field.number("speedup", Row::speedup, Human::number),
            Field.share("efficiency", Row::efficiency),
            Field.number("node_hours", Row::nodeHours, Human::number),
            new Field<>(
                "predicted",
                row -> row.interval() != null,
                row -> row.interval() == null ? "no" : "yes")));
  }

  private static String range(Row row) {
    Interval interval = row.interval();
    return interval == null
        ? ""
        : Human.seconds(interval.lowS()) + " to " + Human.seconds(interval.highS());
  }

  private static Function<Row, @Nullable Object> ofInterval(
      Function<Interval, @Nullable Double> part) {
    return row -> {
      Interval interval = row.interval();
      return interval == null ? null : part.apply(interval);
    };
  }
}
