package weft.cli;

import java.io.PrintWriter;
import java.util.Comparator;
import java.util.List;
import weft.cli.output.Field;
import weft.cli.output.Format;
import weft.cli.output.JsonObject;
import weft.diagnose.Diagnosis;
import weft.diagnose.rule.Finding;
import weft.diagnose.rule.Subject;

/** Prints the diagnoses of a run's jobs. */
record DiagnosisOutput(List<Diagnosis> diagnoses) {
  private record Row(Subject subject, Finding finding) {
    long sinceStartNs(long ns) {
      return Math.max(0, ns - subject.job().range().startNs());
    }
  }

  private static final List<Field<Row>> FIELDS =
      List.of(
          Field.plain("cause", row -> row.finding.cause().label()),
          Field.duration("lost_s", row -> Math.round(row.finding.lostNs())),
          Field.share("share", row -> row.subject.share(row.finding.lostNs())),
          Field.plain("ranks", row -> row.finding.ranks()),
          Field.plain("hosts", row -> row.finding.hosts()),
          Field.duration("start_s", row -> row.sinceStartNs(row.finding.range().startNs())),
          Field.duration("end_s", row -> row.sinceStartNs(row.finding.range().endNs())),
          Field.plain("confidence", row -> row.finding.confidence().label()),
          Field.plain("evidence", row -> row.finding.evidence()),
          Field.plain("advice", row -> row.finding.advice()));

  void print(Format format, PrintWriter out) {
    List<Row> rows =
        diagnoses.stream()
            .flatMap(one -> one.findings().stream().map(found -> new Row(one.subject(), found)))
            .sorted(Comparator.comparingDouble(row -> -row.finding.lostNs()))
            .toList();
    if (format == Format.JSON) {
      new JsonObject().printWith("findings", rows.stream().map(DiagnosisOutput::json), out);
    } else {
      format.print(FIELDS, rows::forEach, out);
    }
  }

  private static JsonObject json(Row row) {
    JsonObject object = new JsonObject();
    FIELDS.forEach(field -> object.with(field.name(), field.value().apply(row)));
    return object;
  }
}
