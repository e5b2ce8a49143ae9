package weft.cli;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import weft.cli.output.Field;
import weft.cli.output.Format;
import weft.scaling.Amounts;
import weft.scaling.Holdout;
import weft.units.Human;

/** The errors of {@code weft model --holdout}, for people. */
final class HoldoutTable {
  private static final int ROWS = 20;

  private HoldoutTable() {}

  static List<String> lines(Holdout holdout, boolean all) {
    List<Field<Holdout.Trial>> fields =
        List.of(
            Field.plain("call path", trial -> trial.name().shortCallpath()),
            Field.plain("metric", trial -> trial.name().metric()),
            Field.plain("point", trial -> trial.point().toString()),
            trialAmount("actual", Holdout.Trial::actual),
            trialAmount("predicted", trial -> trial.predicted().value()),
            Field.plain("90% interval", t -> Amounts.interval(t.name().metric(), t.predicted())),
            new Field<>("error", Holdout.Trial::error, trial -> error(trial.error())));
    List<Holdout.Trial> worst =
        holdout.trials().stream()
            .sorted(Comparator.comparingDouble(trial -> -Math.abs(trial.error())))
            .limit(all ? Long.MAX_VALUE : ROWS)
            .toList();
    List<String> lines = new ArrayList<>();
    lines.add("holdout: the largest scale predicted from the others, largest error first");
    lines.addAll(Format.tableLines(fields, worst));
    if (worst.size() < holdout.trials().size()) {
      lines.add(
          "and " + Human.count(holdout.trials().size() - worst.size()) + " more; --all lists them");
    }
    lines.add(
        "%s: median error %s, 90th percentile %s, %s within their intervals"
            .formatted(
                Human.count(holdout.trials().size(), "point"),
                Human.share(holdout.error(0.5).orElse(Double.NaN)),
                Human.share(holdout.error(0.9).orElse(Double.NaN)),
                Human.share(holdout.coverage().orElseThrow())));
    lines.add("");
    return lines;
  }

  private static Field<Holdout.Trial> trialAmount(
      String name, Function<Holdout.Trial, Double> value) {
    return new Field<>(name, value::apply, t -> Amounts.text(t.name().metric(), value.apply(t)));
  }

  private static String error(double fraction) {
    return Double.isFinite(fraction) ? String.format(Locale.ROOT, "%+.1f%%", 100 * fraction) : "-";
  }
}
