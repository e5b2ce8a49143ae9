package weft.source.log;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.source.HostClocks;
import weft.source.InputFile;
import weft.source.LogHints;
import weft.source.SourceFormat;
import weft.table.EventRow;
import weft.table.Row;
import weft.table.RowSink;

/** What reading some logs gave. */
record Logs(String format, List<EventRow> events, List<String> warnings) implements RowSink {
  static final LogHints IN_2025 = hints(2025, null);

  static LogHints hints(@Nullable Integer year, @Nullable String zone, Path... patterns) {
    return new LogHints(zone == null ? null : ZoneId.of(zone), year, null, List.of(patterns), null);
  }

  static Path write(Path file, String text) {
    try {
      return Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Logs read(LogHints hints, Path... paths) {
    List<InputFile> files = Arrays.stream(paths).map(InputFile::new).toList();
    List<SourceFormat> formats = LogFormats.with(hints);
    SourceFormat format =
        formats.stream()
            .filter(f -> f.recognizes(files.get(0)))
            .findFirst()
            .or(
                () ->
                    formats.stream().filter(f -> f.appearsIn(files.get(0).headText())).findFirst())
            .orElseThrow();
    Logs logs = new Logs(format.name(), new ArrayList<>(), new ArrayList<>());
    format.group(files).forEach(source -> source.read(HostClocks.AGREEING, logs));
    return logs;
  }

  @Override
  public void add(Row row) {
    events.add((EventRow) row);
  }

  @Override
  public void warn(String message) {
    warnings.add(message);
  }

  List<String> times() {
    return events.stream().map(row -> Instant.EPOCH.plusNanos(row.timeNs()).toString()).toList();
  }

  /** In the order of time, as {@code type count node name port > peer port}. */
  List<String> summaries() {
    return events.stream()
        .sorted(Comparator.comparingLong(EventRow::timeNs))
        .map(
            r ->
                "%s %d %s %s %s > %s %s"
                    .formatted(
                        r.type(),
                        r.count(),
                        r.node(),
                        r.nodeName(),
                        r.port(),
                        r.peer(),
                        r.peerPort())
                    .replace(" > null null", "")
                    .replace(" null", ""))
        .toList();
  }
}
