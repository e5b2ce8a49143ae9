package weft.cli;

import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import weft.cli.output.Field;
import weft.cli.output.Format;
import weft.cli.output.JsonObject;
import weft.replay.Prediction;
import weft.units.Human;

/** A prediction: a line for each value in a table, one row in CSV, one object in JSON. */
final class ReplayOutput {
  private static final List<Field<Prediction>> FIELDS =
      List.of(
          Field.plain("job", Prediction::job),
          Field.count("ranks", Prediction::ranks),
          Field.count("hosts", Prediction::hosts),
          Field.seconds("recorded_s", Prediction::recordedSeconds),
          Field.seconds("unchanged_s", Prediction::unchangedSeconds),
          Field.number(
              "error", Prediction::error, e -> String.format(Locale.ROOT, "%+.1f%%", 100 * e)),
          Field.seconds("predicted_s", Prediction::predictedSeconds),
          Field.number("speedup", Prediction::speedup, s -> Human.number(s) + "x"),
          Field.seconds("alone_s", Prediction::aloneSeconds),
          Field.seconds("latency_s", row -> row.betweenHosts().latencySeconds()),
          Field.number(
              "bytes_per_s", row -> row.betweenHosts().bytesPerSecond(), Human::bytesPerSecond),
          Field.seconds("local_latency_s", row -> row.withinHost().latencySeconds()),
          Field.number(
              "local_bytes_per_s", row -> row.withinHost().bytesPerSecond(), Human::bytesPerSecond),
          Field.share("stalled", Prediction::stalled),
          Field.seconds("startup_s", Prediction::startupSeconds),
          Field.seconds("window_start_s", Prediction::windowStartSeconds),
          Field.seconds("window_s", Prediction::windowSeconds));

  private ReplayOutput() {}

  static void print(Prediction prediction, FormatOption output, PrintWriter out) {
    switch (output.format()) {
      case CSV -> output.print(FIELDS, List.of(prediction));
      case JSON -> {
        JsonObject object = new JsonObject();
        FIELDS.forEach(field -> object.with(field.name(), field.value().apply(prediction)));
        Format.printLines(List.of(object.with("warnings", prediction.warnings()).toString()), out);
      }
      case TABLE ->
          Format.printLines(
              FIELDS.stream()
                  .filter(field -> field.value().apply(prediction) != null)
                  .map(
                      field ->
                          "%-17s%s"
                              .formatted(
                                  field
                                      .heading()
                                      .replace("bytes_per_s", "bandwidth")
                                      .replace('_', ' '),
                                  field.readable().apply(prediction)))
                  .toList(),
              out);
    }
  }
}
