package weft.source.jobs;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weft.source.InputFile;
import weft.source.LogHints;
import weft.source.ReadRows;
import weft.source.SourceFormat;
import weft.table.JobNodeRow;
import weft.table.JobRow;
import weft.units.Dates;

/** A file, read by the format that claims it. */
record JobFile(Path path, LogHints hints) {
  static JobFile of(Path folder, String text) {
    try {
      return new JobFile(Files.writeString(folder.resolve("jobs.txt"), text), LogHints.NONE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  JobFile with(LogHints other) {
    return new JobFile(path, other);
  }

  Optional<SourceFormat> format() {
    InputFile file = new InputFile(path);
    return JobFormats.with(hints).stream().filter(each -> each.recognizes(file)).findFirst();
  }

  ReadRows read() {
    return ReadRows.of(format().orElseThrow(), path);
  }

  List<JobRow> jobs() {
    return read().all(JobRow.class);
  }

  /** Each job as its id, user, application, start, end, state, nodes and hosts. */
  List<String> lines() {
    ReadRows rows = read();
    return rows.all(JobRow.class).stream().map(job -> line(job, rows)).toList();
  }

  private static String line(JobRow job, ReadRows rows) {
    List<String> hosts =
        rows.all(JobNodeRow.class).stream()
            .filter(node -> node.job().equals(job.job()))
            .map(JobNodeRow::host)
            .toList();
    return Stream.of(
            job.job(),
            job.userName(),
            job.app(),
            iso(job.startNs()),
            iso(job.endNs()),
            job.state(),
            job.nodes(),
            hosts)
        .map(value -> value == null ? "-" : value.toString())
        .collect(Collectors.joining(" "));
  }

  private static @Nullable String iso(@Nullable Long timeNs) {
    return timeNs == null ? null : Dates.iso(timeNs);
  }
}
