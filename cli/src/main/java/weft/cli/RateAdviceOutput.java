package weft.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import weft.ShellWord;
import weft.advise.Kind;
import weft.advise.RateAdvice;
import weft.advise.RateAdvice.Rate;
import weft.cli.output.Field;
import weft.cli.output.Format;
import weft.hosts.HostList;
import weft.replay.PacedWriters;
import weft.units.Human;

/** What {@code weft advise} prints for a run: a row for each rate, and how to apply the first. */
record RateAdviceOutput(PacedWriters writers, RateAdvice advice) {
  private static final int MOST_FOLDERS = 3;

  void print(FormatOption output, PrintWriter out) {
    List<Field<Rate>> fields =
        new ArrayList<>(
            List.of(
                Field.plain("remedy", rate -> Kind.THROTTLING.label()),
                new Field<>("bytes_per_s", "rate", Rate::bytesPerSecond, Rate::option),
                Field.seconds("predicted_s", Rate::jobSeconds),
                Field.number("mpi_speedup", Rate::speedup, AdviceOutput::times),
                Field.share("io_loss", Rate::ioLoss),
                Field.plain("verdict", rate -> rate.verdict().label())));
    if (output.format() != Format.TABLE) {
      fields.add(Field.plain("apply", this::command));
      fields.add(Field.seconds("recorded_s", rate -> writers.recordedSeconds()));
      fields.add(Field.seconds("unchanged_s", rate -> writers.unchanged().jobSeconds()));
      fields.add(Field.seconds("alone_s", rate -> writers.aloneSeconds()));
    }
    output.print(fields, advice.rates());
    if (output.format() == Format.TABLE) {
      Format.printLines(summary(), out);
    }
    out.flush();
  }

  private List<String> summary() {
    List<String> lines = new ArrayList<>(List.of(""));
    lines.add(
        "The job took %s (%s in the replay), and would take %s alone."
            .formatted(
                Human.seconds(writers.recordedSeconds()),
                Human.seconds(writers.unchanged().jobSeconds()),
                Human.seconds(writers.aloneSeconds())));
    lines.add(
        "%s wrote %s a host on %s."
            .formatted(
                writers.programs().isEmpty() ? "Others" : String.join(", ", writers.programs()),
                Human.bytesPerSecond(writers.unchanged().bytesPerSecond()),
                HostList.compress(writers.hosts())));
    advice.first().ifPresent(rate -> lines.add("Start the writer as: " + command(rate)));
    return lines;
  }

  /** Reads count towards the rate too, so it names the folders that are written. */
  private String command(Rate rate) {
    List<String> folders =
        writers.files().stream()
            .filter(file -> file.startsWith("/"))
            .map(file -> file.substring(0, Math.max(1, file.lastIndexOf('/'))))
            .distinct()
            .toList();
    String paths =
        folders.size() > MOST_FOLDERS
            ? ""
            : folders.stream()
                .map(folder -> " --path " + ShellWord.quoted(folder))
                .collect(Collectors.joining());
    return "weft throttle --rate " + rate.option() + paths + " -- COMMAND";
  }
}
