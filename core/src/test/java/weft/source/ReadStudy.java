package weft.source;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import weft.table.MeasurementRow;
import weft.table.Row;
import weft.table.RowSink;

/** The measurements and warnings that a format gives for some files. */
public record ReadStudy(List<MeasurementRow> rows, List<String> warnings) implements RowSink {
  public static ReadStudy of(SourceFormat format, Path... files) {
    ReadStudy read = new ReadStudy(new ArrayList<>(), new ArrayList<>());
    for (Source source : format.group(Stream.of(files).map(InputFile::new).toList())) {
      source.read(HostClocks.AGREEING, read);
    }
    return read;
  }

  /** Writes a file whose name says nothing of its format. */
  public static Path write(Path folder, String content) {
    try {
      return Files.writeString(folder.resolve("input"), content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Each row as in {@code p:2,n:10 main time 1.5}. */
  public List<String> lines() {
    return rows.stream()
        .map(
            row ->
                String.join(
                    " ",
                    row.params().replaceAll("[{}\"]", ""),
                    row.callpath(),
                    row.metric(),
                    Double.toString(row.value())))
        .toList();
  }

  @Override
  public void add(Row row) {
    rows.add((MeasurementRow) row);
  }

  @Override
  public void warn(String message) {
    warnings.add(message);
  }
}
