package weft.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import weft.advise.Advice;
import weft.advise.Choice;
import weft.cli.output.Field;
import weft.cli.output.Format;
import weft.cli.output.TerminalText;
import weft.units.Human;

/** What {@code weft advise} prints for a scenario: a row for each remedy, and how to apply it. */
record AdviceOutput(Advice advice, double maxIoLoss) {
  private static final List<Field<Choice>> FIELDS =
      List.of(
          Field.plain("remedy", row -> row.gain().plan().name()),
          Field.number("mpi_speedup", row -> row.gain().speedup(), AdviceOutput::times),
          Field.number("io_loss", row -> row.gain().ioLoss(), AdviceOutput::percent),
          new Field<>(
              "apply", Choice::apply, row -> row.isAdvised() ? "note " + row.position() : "no"),
          Field.plain("verdict", row -> row.verdict().label()),
          Field.plain("tier", Choice::tier),
          extreme("least", Field.number("", r -> r.gain().range().getMin(), AdviceOutput::times)),
          extreme("most", Field.number("", r -> r.gain().range().getMax(), AdviceOutput::times)));

  void print(FormatOption output, PrintWriter out) {
    output.print(FIELDS, advice.choices());
    if (output.format() == Format.TABLE) {
      for (Choice choice : advice.choices().stream().filter(Choice::isAdvised).toList()) {
        out.println();
        out.println("Note " + choice.position() + ": " + choice.gain().plan().name());
        choice.gain().plan().steps().forEach(step -> out.println("  " + TerminalText.plain(step)));
      }
    }
    out.flush();
  }

  /** For standard error. */
  List<String> remarks() {
    List<String> remarks = new ArrayList<>(advice.remarks());
    if (advice.trials() > 0) {
      remarks.add(
          "%s: searched on seeds %s, ranked on seeds %s; a tier's gains are equal within noise"
              .formatted(
                  Human.count(advice.trials(), "simulation"),
                  span(advice.searchSeeds()),
                  span(advice.rankingSeeds())));
    }
    if (advice.first().isEmpty()) {
      remarks.add(
          "nothing is advised: no remedy helps beyond noise within an I/O loss of "
              + percent(maxIoLoss));
    }
    return remarks;
  }

  private static Field<Choice> extreme(String word, Field<Choice> field) {
    return new Field<>(word + "_speedup", word, field.value(), field.readable());
  }

  private static String span(List<Long> seeds) {
    return seeds.get(0) + " to " + seeds.get(seeds.size() - 1);
  }

  static String times(double ratio) {
    return String.format(Locale.ROOT, "%.2fx", ratio);
  }

  static String percent(double share) {
    return Math.round(share * 1000) / 10.0 + "%";
  }
}
