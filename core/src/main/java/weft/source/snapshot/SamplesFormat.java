package weft.source.snapshot;

import java.util.List;
import java.util.Optional;
import weft.WeftException;
import weft.source.InputFile;
import weft.source.LogHints;
import weft.source.OneFile;
import weft.source.Source;
import weft.source.SourceFormat;
import weft.source.csv.Sheet;
import weft.table.RowSink;

/**
 * A table in which each row holds counters at a time, as LDMS and UFM Telemetry write.
 *
 * @param nodeColumns the names of the columns that may tell whose counters they are
 */
record SamplesFormat(String name, List<String> nodeColumns, LogHints hints)
    implements SourceFormat {
  @Override
  public boolean recognizes(InputFile file) {
    String head = PortCounter.plain(file.headText());
    return nodeColumns.stream().anyMatch(head::contains)
        && sheet(file).flatMap(this::columns).filter(SampleColumns::isOfSamples).isPresent();
  }

  @Override
  public List<Source> group(List<InputFile> files) {
    return OneFile.each(files, this::read);
  }

  private static Optional<Sheet> sheet(InputFile file) {
    return Sheet.find(
        file,
        row -> row.filled() > 2 && row.cells().stream().anyMatch(SamplesFormat::opensWithDigit));
  }

  private static boolean opensWithDigit(String cell) {
    return !cell.isEmpty() && Character.isDigit(cell.charAt(0));
  }

  private Optional<SampleColumns> columns(Sheet sheet) {
    return SampleColumns.of(sheet.header().cells(), nodeColumns);
  }

  private WeftException noHeader(InputFile file) {
    return new WeftException(
        "%s has no header with a time and one of %s above its rows; if that is kept in a file of its own, join the two"
            .formatted(file.name(), String.join(", ", nodeColumns)));
  }

  private void read(InputFile file, RowSink sink) {
    Sheet sheet = sheet(file).orElseThrow(() -> noHeader(file));
    SampleColumns columns = columns(sheet).orElseThrow(() -> noHeader(file));
    Readings readings = new Readings(file, new Taken(0, Taken.CONTENT, ""), hints.dates(), sink);
    new Samples(sheet, columns, readings).read();
    readings.finish();
  }
}
