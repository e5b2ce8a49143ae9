package weft.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weft.cli.output.Field;
import weft.cli.output.Format;
import weft.cli.output.JsonObject;
import weft.cli.output.PlainText;
import weft.diagnose.Diagnosis;
import weft.diagnose.baseline.Comparison;
import weft.diagnose.rule.Finding;
import weft.diagnose.rule.Subject;
import weft.diagnose.time.Delay;
import weft.diagnose.time.RankTime;

/** Prints the diagnoses of a run's jobs. */
record DiagnosisOutput(List<Diagnosis> diagnoses) {
  private static final int MOST_ORIGINS = 100;

  /** Something that belongs to one job. */
  private record Row<T>(Subject subject, T item) {}

  private static final List<Field<Row<Finding>>> FINDINGS =
      List.of(
          Field.plain("cause", row -> row.item.cause().label()),
          Field.duration("lost_s", row -> Math.round(row.item.lostNs())),
          Field.share("share", row -> row.subject.share(row.item.lostNs())),
          Field.plain("ranks", row -> row.item.ranks()),
          Field.plain("hosts", row -> row.item.hosts()),
          Field.duration("start_s", row -> row.subject.sinceStartNs(row.item.range().startNs())),
          Field.duration("end_s", row -> row.subject.sinceStartNs(row.item.range().endNs())),
          Field.plain("confidence", row -> row.item.confidence().label()),
          Field.plain("evidence", row -> row.item.evidence()),
          Field.plain("advice", row -> row.item.advice()));

  private static final List<Field<Row<RankTime>>> TIMES =
      List.of(
          Field.plain("rank", row -> row.item.rank().rank()),
          Field.plain("host", row -> row.item.rank().host()),
          Field.duration("compute_s", row -> Math.round(row.item.computeNs())),
          Field.duration("wait_s", row -> Math.round(row.item.waitNs())),
          Field.duration("transfer_s", row -> Math.round(row.item.transferNs())),
          Field.duration("io_s", row -> Math.round(row.item.ioNs())),
          Field.duration("startup_s", row -> Math.round(row.item.startupNs())),
          Field.duration("late_sender_s", row -> Math.round(row.item.lateSenderNs())),
          Field.duration("late_receiver_s", row -> Math.round(row.item.lateReceiverNs())),
          Field.duration("collective_wait_s", row -> Math.round(row.item.collectiveNs())));

  private static final List<Field<Row<Delay>>> ORIGINS =
      List.of(
          Field.plain("rank", row -> row.item.rank().rank()),
          Field.plain("host", row -> row.item.rank().host()),
          Field.plain("activity", row -> row.item.activity().label()),
          Field.plain("call", row -> row.item.place().name()),
          Field.plain("site", row -> row.item.place().site()),
          Field.duration(
              "wait_s", row -> Math.round(row.item.causedNs() / row.subject.job().ranks().size())));

  void print(Format format, PrintWriter out, PrintWriter err) {
    switch (format) {
      case TABLE -> printText(out);
      case CSV -> {
        format.print(named(FINDINGS), findings()::forEach, out);
        notes().forEach(note -> Remarks.tell(err, note));
      }
      case JSON -> printJson(out);
    }
  }

  private void printText(PrintWriter out) {
    List<String> lines = new ArrayList<>();
    for (Diagnosis one : diagnoses) {
      if (!lines.isEmpty()) {
        lines.addAll(List.of("", ""));
      }
      lines.addAll(new DiagnosisText(one, diagnoses.size() > 1).lines());
    }
    for (Comparison one : Comparison.of(diagnoses)) {
      lines.add("");
      lines.addAll(new ComparisonOutput(one).lines());
    }
    Format.printLines(lines, out);
  }

  private void printJson(PrintWriter out) {
    List<Row<Delay>> origins = rows(one -> one.origins(MOST_ORIGINS));
    List<String> members =
        List.of(
            member("findings", objects(FINDINGS, findings())),
            "\"healthy\": " + diagnoses.stream().allMatch(Diagnosis::healthy),
            member("notes", notes().stream().map(JsonObject::text)),
            member("time_split", objects(TIMES, rows(one -> one.subject().split().ranks()))),
            member("wait_origins", objects(ORIGINS, origins)),
            member(
                "comparisons",
                Comparison.of(diagnoses).stream()
                    .map(one -> new ComparisonOutput(one).json().toString())));
    PlainText.print("{" + String.join(",\n", members) + "}\n", out);
  }

  private List<Row<Finding>> findings() {
    return rows(Diagnosis::findings).stream()
        .sorted(Comparator.comparingDouble(row -> -row.item.lostNs()))
        .toList();
  }

  private List<String> notes() {
    return diagnoses.stream()
        .map(Diagnosis::subject)
        .flatMap(one -> Stream.concat(one.gaps().stream(), one.notes().stream()))
        .distinct()
        .toList();
  }

  private <T> List<Row<T>> rows(Function<Diagnosis, List<T>> items) {
    return diagnoses.stream()
        .flatMap(one -> items.apply(one).stream().map(item -> new Row<>(one.subject(), item)))
        .toList();
  }

  /** With several jobs, each row says whose it is. */
  private <T> List<Field<Row<T>>> named(List<Field<Row<T>>> fields) {
    List<Field<Row<T>>> all = new ArrayList<>(fields);
    if (diagnoses.size() > 1) {
      all.add(Field.plain("run", row -> row.subject.job().run()));
      all.add(Field.plain("job", row -> row.subject.job().name()));
    }
    return all;
  }

  private <T> Stream<String> objects(List<Field<Row<T>>> fields, List<Row<T>> rows) {
    List<Field<Row<T>>> all = named(fields);
    return rows.stream().map(row -> JsonObject.of(all, row).toString());
  }

  private static String member(String key, Stream<String> items) {
    return items
        .map(item -> "\n  " + item)
        .collect(Collectors.joining(",", '"' + key + "\": [", "]"));
  }
}
